// From terrain to ground: where an agent fits, what it pays there, and what walls and seams do to its steps.
#pragma once
#include "chunks/pages/page_view.hpp"
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {

// It has no links yet.
Ground derive_ground(PageView& view, const CostRule& rule, Moves moves, Square chunk);

}  // namespace overland::detail
