// The C API's calls that search.
#include <limits>

#include <overland/pathfinder.hpp>

#include "runtime/c/held_pathfinder.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/paths.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

overland_status overland_pathfinder_create(const overland_world* world, overland_pathfinder** finder) {
  return call(__func__, [&] {
    auto& made = output(finder);
    made = make_handle<overland_pathfinder>(*shared(world));
  });
}

overland_status overland_pathfinder_attach_world(overland_pathfinder* finder, const overland_world* world) {
  return call(__func__, [&] { alone(finder)->finder.attach(*shared(world)); });
}

overland_status overland_pathfinder_attach_overlay(overland_pathfinder* finder, const overland_overlay* overlay) {
  return call(__func__, [&] { alone(finder)->finder.attach(*shared(overlay)); });
}

overland_status overland_pathfinder_attach_snapshot(overland_pathfinder* finder, const overland_snapshot* snapshot) {
  return call(__func__, [&] { alone(finder)->finder.attach(*shared(snapshot)); });
}

overland_status overland_pathfinder_find(overland_pathfinder* finder, const overland_query* query, overland_path* path,
                                         overland_path_info* info) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    const auto answer = alone(path);
    conclude(searcher->finder.find(searcher->adopt(query), *answer), *answer, info);
  });
}

overland_status overland_pathfinder_find_all(overland_pathfinder* finder, const overland_query* queries,
                                             overland_path* const* paths, size_t count) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    const std::span given = array(queries, count, "queries");
    std::vector<Lease<overland_path, Use::alone>> answers;
    for (overland_path* path : array(paths, count, "paths")) answers.push_back(alone(path));
    std::vector<QueryGoals> goals(count);
    std::vector<Query> batch(count);
    for (size_t i = 0; i < count; ++i) batch[i] = plain_query_of(read_options_at(given, i, "a query"), goals[i]);

    // The C++ call wants its paths side by side, so they are lent to it.
    std::vector<Path> lent(count);
    for (size_t i = 0; i < count; ++i) std::swap(lent[i], *answers[i]);
    const Status status = searcher->finder.find_all(batch, lent);
    for (size_t i = 0; i < count; ++i) std::swap(lent[i], *answers[i]);
    require(status);
  });
}

overland_status overland_pathfinder_extend(overland_pathfinder* finder, overland_path* path, overland_path_info* info) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    const auto answer = alone(path);
    conclude(searcher->finder.extend(*answer), *answer, info);
  });
}

overland_status overland_pathfinder_begin(overland_pathfinder* finder, const overland_query* query) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    searcher->finder.begin(searcher->adopt(query));
  });
}

overland_status overland_pathfinder_resume(overland_pathfinder* finder, overland_budget budget, overland_path* path,
                                           overland_path_info* info) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    const auto answer = alone(path);
    conclude(searcher->finder.resume(from_c(budget), *answer), *answer, info);
  });
}

overland_status overland_pathfinder_reachable(overland_pathfinder* finder, overland_cell start, overland_cell goal,
                                              overland_walker walker, int32_t* reachable) {
  return call(__func__, [&] {
    present(reachable, "reachable") =
        require(alone(finder)->finder.reachable(from_c(start), from_c(goal), from_c(walker)));
  });
}

overland_status overland_pathfinder_estimate(overland_pathfinder* finder, overland_cell start, overland_cell goal,
                                             overland_walker walker, double* cost) {
  return call(__func__, [&] {
    const auto found = require(alone(finder)->finder.estimate(from_c(start), from_c(goal), from_c(walker)));
    present(cost, "cost") = found.value_or(std::numeric_limits<double>::infinity());
  });
}

overland_status overland_pathfinder_raycast(overland_pathfinder* finder, overland_cell from, overland_cell to,
                                            int32_t profile, overland_ray* ray) {
  return call(__func__, [&] {
    const Ray cast = require(alone(finder)->finder.raycast(from_c(from), from_c(to), profile_id(profile)));
    present(ray, "ray") = {cast.cost, cast.clear, to_c(cast.last), to_c(cast.hit)};
  });
}

overland_status overland_pathfinder_random_reachable(overland_pathfinder* finder, overland_cell start,
                                                     overland_rect area, uint64_t seed, overland_walker walker,
                                                     overland_cell* cell, int32_t* found) {
  return call(__func__, [&] {
    const std::optional<Cell> picked =
        require(alone(finder)->finder.random_reachable(from_c(start), from_c(area), seed, from_c(walker)));
    present(cell, "cell") = to_c(picked.value_or(Cell{}));
    present(found, "found") = picked.has_value();
  });
}

overland_status overland_pathfinder_movement_range(overland_pathfinder* finder, overland_cell start, double max_cost,
                                                   overland_walker walker, overland_cell_cost* items, size_t capacity,
                                                   size_t* count) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    require(searcher->finder.movement_range(from_c(start), max_cost, searcher->reached, from_c(walker)));
    write_list(searcher->reached, items, capacity, count);
  });
}

overland_status overland_pathfinder_region(overland_pathfinder* finder, overland_cell cell, int32_t profile,
                                           overland_region* region, int32_t* found) {
  return call(__func__, [&] {
    const std::optional<Region> around = require(alone(finder)->finder.region(from_c(cell), profile_id(profile)));
    present(region, "region") = around ? overland_region{around->high, around->low} : overland_region{};
    present(found, "found") = around.has_value();
  });
}

overland_status overland_pathfinder_would_cut_off(overland_pathfinder* finder, const overland_edits* edits,
                                                  overland_cell anchor, const overland_cell* cells, size_t cell_count,
                                                  overland_walker walker, overland_cell* items, size_t capacity,
                                                  size_t* count) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    std::vector<Cell> watched;
    read_list(cells, cell_count, "cells", watched);
    std::vector<Cell> cut_off;
    require(searcher->finder.would_cut_off(*shared(edits), from_c(anchor), watched, cut_off, from_c(walker)));
    write_list(cut_off, items, capacity, count);
  });
}

overland_status overland_pathfinder_get_trace(const overland_pathfinder* finder, overland_trace* trace) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    const Trace& last = searcher->trace;
    present(trace, "trace") = {last.nodes_expanded, last.chunks_loaded, last.reach_micros,
                               last.search_micros,  last.refine_micros, last.smooth_micros};
  });
}

overland_status overland_pathfinder_trace_cells(const overland_pathfinder* finder, overland_trace_list list,
                                                overland_cell* items, size_t capacity, size_t* count) {
  return call(__func__, [&] {
    const auto searcher = alone(finder);
    const Trace& last = searcher->trace;
    const std::vector<Cell>* const lists[] = {&last.open, &last.closed, &last.jump_points};
    write_list(*lists[in_range(list, OVERLAND_LIST_OPEN, OVERLAND_LIST_JUMP_POINTS, "list")], items, capacity, count);
  });
}

overland_status overland_pathfinder_trace_corridor(const overland_pathfinder* finder, overland_rect* items,
                                                   size_t capacity, size_t* count) {
  return call(__func__, [&] { write_list(alone(finder)->trace.corridor, items, capacity, count); });
}
