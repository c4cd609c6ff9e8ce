// Whether commits can concern an answer that they have not touched: one with no path, or one that might be beaten.
#pragma once
#include "runtime/search/searcher.hpp"

namespace overland::detail {

// The searcher is on the newest version, and has no search under way. Both are quick, and throw a Failure.

// False only if the commits since that version cannot have made a new way of at most that cost.
bool may_have_opened(Searcher& searcher, const Query& query, std::uint64_t since, double cost);
// True only if the query would still get no path, or the answer is of a world that is the same to its walker.
bool refusal_holds(Searcher& searcher, const Query& query, const PathData& answer);

}  // namespace overland::detail
