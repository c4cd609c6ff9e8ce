// The C API's questions in the game's units.
#include <optional>

#include "runtime/c/held_pathfinder.hpp"
#include "runtime/c/objects.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
struct c::Traits<overland_walk> {
  using Object = WalkPath;
  static constexpr char name[] = "overland_walk";
};

template <>
overland_walk_query c::defaults() {
  overland_walk_query query{};
  query.extents = to_c(SnapExtents{});
  return query;
}

namespace {

WalkQuery walk_query_of(const overland_walk_query* theirs) {
  const overland_walk_query given = read_options(&present(theirs, "query"), "query");
  return {.start = from_c(given.start),
          .goal = from_c(given.goal),
          .profile = profile_id(given.walker.profile),
          .barred_links = given.walker.barred_links,
          .extents = from_c(given.extents),
          .ground_error = given.ground_error,
          .nearest = given.nearest != 0};
}

void conclude_walk(PathStatus status, const WalkPath& walk, overland_walk_info* info) {
  if (info != nullptr)
    *info = {walk.length(), walk.waypoints().size(), walk.links().size(), static_cast<overland_path_status>(status)};
  if (status == PathStatus::failed || status == PathStatus::over_budget) throw Failure(walk.error());
}

overland_surface_point point_to_c(const std::optional<SurfacePoint>& point) {
  return point ? overland_surface_point{to_c(point->position), to_c(point->cell), 1} : overland_surface_point{};
}

}  // namespace

overland_status overland_walk_query_init(overland_walk_query* query, size_t size) {
  return initialize(__func__, query, size);
}

overland_status overland_walk_create(overland_walk** walk) {
  return call(__func__, [&] {
    auto& made = output(walk);
    made = make_handle<overland_walk>();
  });
}

overland_status overland_walk_waypoints(const overland_walk* walk, overland_position* items, size_t capacity,
                                        size_t* count) {
  return call(__func__, [&] { write_list(shared(walk)->waypoints(), items, capacity, count); });
}

overland_status overland_walk_links(const overland_walk* walk, overland_link_use* items, size_t capacity,
                                    size_t* count) {
  return call(__func__, [&] { write_list(shared(walk)->links(), items, capacity, count); });
}

overland_status overland_pathfinder_walk(overland_pathfinder* finder, const overland_walk_query* query,
                                         overland_walk* walk, overland_walk_info* info) {
  return call(__func__, [&] {
    const auto held = alone(finder);
    const auto answer = alone(walk);
    conclude_walk(held->finder.walk(walk_query_of(query), *answer), *answer, info);
  });
}

overland_status overland_pathfinder_walk_along(overland_pathfinder* finder, const overland_path* cells,
                                               const overland_walk_query* query, overland_walk* walk,
                                               overland_walk_info* info) {
  return call(__func__, [&] {
    const auto held = alone(finder);
    const auto answer = alone(walk);
    conclude_walk(held->finder.walk_along(*shared(cells), walk_query_of(query), *answer), *answer, info);
  });
}

overland_status overland_pathfinder_still_walkable(overland_pathfinder* finder, const overland_walk* walk,
                                                   size_t from_waypoint, int32_t* walkable) {
  return call(__func__, [&] {
    present(walkable, "walkable") = require(alone(finder)->finder.still_walkable(*shared(walk), from_waypoint));
  });
}

overland_status overland_pathfinder_snap(overland_pathfinder* finder, overland_position position,
                                         overland_extents extents, int32_t profile, overland_surface_point* point) {
  return call(__func__, [&] {
    present(point, "point") =
        point_to_c(require(alone(finder)->finder.snap(from_c(position), from_c(extents), profile_id(profile))));
  });
}

overland_status overland_pathfinder_cast_ray(overland_pathfinder* finder, overland_position from, overland_position to,
                                             overland_extents extents, int32_t profile, overland_surface_ray* ray) {
  return call(__func__, [&] {
    const std::optional<SurfaceRay> ours =
        require(alone(finder)->finder.cast_ray(from_c(from), from_c(to), from_c(extents), profile_id(profile)));
    present(ray, "ray") =
        ours ? overland_surface_ray{point_to_c(ours->end), to_c(ours->normal), ours->clear} : overland_surface_ray{};
  });
}

overland_status overland_pathfinder_slide(overland_pathfinder* finder, overland_position from, overland_position to,
                                          overland_extents extents, int32_t profile, overland_surface_point* point) {
  return call(__func__, [&] {
    present(point, "point") = point_to_c(
        require(alone(finder)->finder.slide(from_c(from), from_c(to), from_c(extents), profile_id(profile))));
  });
}

overland_status overland_pathfinder_random_position(overland_pathfinder* finder, overland_position start, double radius,
                                                    uint64_t seed, overland_extents extents, overland_walker walker,
                                                    overland_surface_point* point) {
  return call(__func__, [&] {
    present(point, "point") = point_to_c(
        require(alone(finder)->finder.random_position(from_c(start), radius, seed, from_c(extents), from_c(walker))));
  });
}
