// Reachability by steps on one layer, without search: labels followed up the levels.
#pragma once
#include "chunks/pages/page_view.hpp"

namespace overland::detail {

// Whether steps that cross no seam join two passable cells of a layer. It climbs only until their labels meet.
bool connected(PageView& view, ProfileId profile, Cell one, Cell other);

}  // namespace overland::detail
