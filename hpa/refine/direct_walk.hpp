// The one walk that needs no search.
#pragma once
#include "hpa/search/search_context.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

// Whether one diagonal and one straight run join two cells of a layer, on ground of just this cost.
Task<bool> walk_directly(SearchContext& context, Cell start, Cell goal, std::uint8_t cost, Walk& walk);

}  // namespace overland::detail
