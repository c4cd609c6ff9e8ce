// What stands behind the handle of a pathfinder.
#pragma once
#include <vector>

#include <overland/pathfinder.hpp>

#include "runtime/c/handles.hpp"
#include "runtime/c/paths.hpp"
#include "runtime/c/values.hpp"

namespace overland::detail::c {

// A pathfinder with all that its query points to, and lists that keep their memory from call to call.
struct HeldPathfinder {
  explicit HeldPathfinder(const World& world) : finder(world) {}

  Query adopt(const overland_query* theirs) {
    const overland_query given = read_options(&present(theirs, "query"), "query");
    const overland_tracing tracing = in_range(given.trace, OVERLAND_TRACE_NOTHING, OVERLAND_TRACE_CELLS, "trace");
    Query query = query_of(given, goals);
    if (tracing != OVERLAND_TRACE_NOTHING) {
      trace.record_cells = tracing == OVERLAND_TRACE_CELLS;
      query.trace = &trace;
    }
    if (given.custom_heuristic != nullptr) {
      heuristic = given.custom_heuristic;
      heuristic_context = given.context;
      query.custom_heuristic = &estimate;
      query.heuristic_context = this;
    }
    return query;
  }

  static double estimate(Cell cell, void* self) {
    const auto& held = *static_cast<const HeldPathfinder*>(self);
    const overland_cell theirs = to_c(cell);
    return held.heuristic(held.heuristic_context, &theirs);
  }

  Trace trace;
  decltype(overland_query::custom_heuristic) heuristic = nullptr;
  void* heuristic_context = nullptr;
  QueryGoals goals;
  std::vector<CellCost> reached;
  Pathfinder finder;
};

template <>
struct Traits<overland_pathfinder> {
  using Object = HeldPathfinder;
  static constexpr char name[] = "overland_pathfinder";
};

}  // namespace overland::detail::c
