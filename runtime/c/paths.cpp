// The C API's queries, and its calls that read and check a path.
#include "runtime/c/paths.hpp"

#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

namespace overland::detail::c {
namespace {

overland_path_info info_of(const Path& path) {
  return {.status = static_cast<overland_path_status>(path.status()),
          .profile = static_cast<std::int32_t>(path.profile()),
          .cost = path.cost(),
          .version = path.version(),
          .point_count = path.points().size(),
          .link_count = path.links().size()};
}

template <class Handle>
void check_path(const Handle* judge, const overland_path* path, std::size_t from_point, overland_validity* validity) {
  const Validity found = shared(judge)->still_valid(*shared(path), from_point);
  present(validity, "validity") = {found.valid, to_c(found.cell), found.point};
}

}  // namespace

template <>
overland_query defaults() {
  const Query standard;
  overland_query query{};
  query.wait = standard.wait;
  query.max_cost = standard.max_cost;
  query.weight = standard.weight;
  query.tolerance = -1;
  return query;
}

Query query_of(const overland_query& given, QueryGoals& goals) {
  static_assert(static_cast<int>(Algorithm::jps) == OVERLAND_ALGORITHM_JPS);
  static_assert(static_cast<int>(Heuristic::chebyshev) == OVERLAND_HEURISTIC_CHEBYSHEV);
  read_list(given.goals, given.goal_count, "goals", goals.cells);
  goals.set = given.goal_set != nullptr ? *shared(given.goal_set) : GoalSet{};
  return {.start = from_c(given.start),
          .goal = from_c(given.goal),
          .profile = profile_id(given.walker.profile),
          .algorithm = enumerated(given.algorithm, Algorithm::jps, "the algorithm"),
          .smooth = given.smooth != 0,
          .first_stretch = given.first_stretch != 0,
          .wait = given.wait != 0,
          .nudge = given.nudge,
          .nearest = given.nearest != 0,
          .range = given.range,
          .goal_area = from_c(given.goal_area),
          .goals = goals.cells,
          .max_cost = given.max_cost,
          .barred_links = given.walker.barred_links,
          .heuristic = enumerated(given.heuristic, Heuristic::chebyshev, "the heuristic"),
          .weight = given.weight,
          .tolerance = given.tolerance < 0 ? std::nullopt : std::optional(given.tolerance),
          .goal_set = given.goal_set != nullptr ? &goals.set : nullptr,
          .goal_filter = {given.goal_filter.tags, given.goal_filter.barred_tags}};
}

Query plain_query_of(const overland_query& given, QueryGoals& goals) {
  if (given.trace != OVERLAND_TRACE_NOTHING || given.custom_heuristic != nullptr) {
    refuse("a trace or a custom heuristic", "is for overland_pathfinder_find and overland_pathfinder_begin alone");
  }
  return query_of(given, goals);
}

void conclude(PathStatus status, const Path& path, overland_path_info* info) {
  if (info != nullptr) {
    // While an answer is pending, the path may still hold an older one.
    *info = status == PathStatus::pending ? info_of(Path{}) : info_of(path);
  }
  if (status == PathStatus::failed || status == PathStatus::over_budget) throw Failure(path.error());
}

}  // namespace overland::detail::c

using namespace overland;
using namespace overland::detail::c;

overland_status overland_query_init(overland_query* query, size_t size) { return initialize(__func__, query, size); }

overland_status overland_path_create(overland_path** path) {
  return call(__func__, [&] {
    auto& made = output(path);
    made = make_handle<overland_path>();
  });
}

overland_status overland_path_copy(overland_path* target, const overland_path* source) {
  return call(__func__, [&] {
    const auto copy = alone(target);
    if (source != target) *copy = *shared(source);
  });
}

overland_status overland_path_get_info(const overland_path* path, overland_path_info* info) {
  return call(__func__, [&] { present(info, "info") = info_of(*shared(path)); });
}

overland_status overland_path_error(const overland_path* path) {
  return call(__func__, [&] {
    const auto answer = shared(path);
    conclude(answer->status(), *answer, nullptr);
  });
}

overland_status overland_path_points(const overland_path* path, overland_cell* items, size_t capacity, size_t* count) {
  return call(__func__, [&] { write_list(shared(path)->points(), items, capacity, count); });
}

overland_status overland_path_links(const overland_path* path, overland_link_use* items, size_t capacity,
                                    size_t* count) {
  return call(__func__, [&] { write_list(shared(path)->links(), items, capacity, count); });
}

overland_status overland_world_still_valid(const overland_world* world, const overland_path* path, size_t from_point,
                                           overland_validity* validity) {
  return call(__func__, [&] { check_path(world, path, from_point, validity); });
}

overland_status overland_snapshot_still_valid(const overland_snapshot* snapshot, const overland_path* path,
                                              size_t from_point, overland_validity* validity) {
  return call(__func__, [&] { check_path(snapshot, path, from_point, validity); });
}
