// Queries from their C form, and answers into theirs.
#pragma once
#include <vector>

#include <overland/path.hpp>
#include <overland/query.hpp>

#include "runtime/c/handles.hpp"

namespace overland::detail::c {

template <>
overland_query defaults();

template <>
struct Traits<overland_goal_set> {
  using Object = GoalSet;
  static constexpr char name[] = "overland_goal_set";
};

struct QueryGoals {
  std::vector<Cell> cells;
  GoalSet set;
};

// All of a query but its trace and custom heuristic. It refers to `goals`, which it replaces.
Query query_of(const overland_query& given, QueryGoals& goals);
// The same, for calls that can serve neither of those two.
Query plain_query_of(const overland_query& given, QueryGoals& goals);

// Ends a call that gave `status` for a path: fills `info` if there is one, and throws the path's error if it has one.
void conclude(PathStatus status, const Path& path, overland_path_info* info);

}  // namespace overland::detail::c
