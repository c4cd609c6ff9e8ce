// Which of the hierarchy's walks could be much dearer than the best.
#pragma once
#include "hpa/search/cost_to_go.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

inline constexpr std::int64_t steps_always_checked = 96;

// Entrances make a way seem some cells longer than it is, so the wrong one may win. That shows where those cells are
// much of its cost. The limits come from `overland-bench-worst`.
bool is_in_doubt(SearchContext& context, const Walk& walk, const CostToGo& guide);

}  // namespace overland::detail
