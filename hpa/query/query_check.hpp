// Refuses queries that make no sense.
#pragma once
#include <overland/query.hpp>

namespace overland::detail {

inline constexpr int nudge_limit = 64;

// Throws a Failure that names the field.
void check_query(const Query& query);

}  // namespace overland::detail
