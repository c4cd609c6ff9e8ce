// The C API's calls that read one version of a world.
#include "runtime/c/objects.hpp"
#include "runtime/c/terrain.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

overland_status overland_world_snapshot(const overland_world* world, overland_snapshot** snapshot) {
  return call(__func__, [&] {
    auto& made = output(snapshot);
    made = make_handle<overland_snapshot>(shared(world)->snapshot());
  });
}

overland_status overland_snapshot_get_info(const overland_snapshot* snapshot, overland_world_info* info) {
  return call(__func__, [&] {
    const auto version = shared(snapshot);
    const WorldInfo& ours = version->info();
    present(info, "info") = {.version = version->version(),
                             .placement = to_c(ours.placement),
                             .bounds = to_c(ours.bounds),
                             .layers = ours.layers,
                             .levels = ours.levels,
                             .moves = static_cast<overland_moves>(ours.moves),
                             .has_heights = ours.has_heights,
                             .profile_count = static_cast<int32_t>(ours.profiles.size())};
  });
}

overland_status overland_snapshot_kinds(const overland_snapshot* snapshot, overland_kind_info* items, size_t capacity,
                                        size_t* count) {
  return call(__func__, [&] {
    write_list(shared(snapshot)->info().kinds, items, capacity, count, [](const KindInfo& info) {
      return overland_kind_info{info.name.c_str(), info.kind, info.cost};
    });
  });
}

overland_status overland_snapshot_find_profile(const overland_snapshot* snapshot, const char* name, int32_t* number) {
  return call(__func__, [&] {
    const std::optional<ProfileId> found = shared(snapshot)->profile(&present(name, "name"));
    if (!found) refuse("the world", std::string("has no profile named '") + name + "'");
    present(number, "number") = static_cast<int32_t>(*found);
  });
}

overland_status overland_snapshot_get_profile(const overland_snapshot* snapshot, int32_t number,
                                              overland_profile* profile) {
  static_assert(sizeof(KindCost) == sizeof(overland_kind_cost) && offsetof(KindCost, cost) == 1);
  return call(__func__, [&] {
    const auto version = shared(snapshot);
    const std::vector<Profile>& profiles = version->info().profiles;
    in_range(number, 0, static_cast<int32_t>(profiles.size()) - 1, "the profile");
    const Profile& ours = profiles[static_cast<std::size_t>(number)];
    const overland_profile described{.struct_size = 0,
                                     .size = ours.size,
                                     .name = ours.name.c_str(),
                                     .costs = reinterpret_cast<const overland_kind_cost*>(ours.costs.data()),
                                     .cost_count = ours.costs.size(),
                                     .wall_distance = ours.wall_distance,
                                     .wall_penalty = ours.wall_penalty,
                                     .shape = static_cast<std::size_t>(ours.shape)};
    write_options(described, profile, present(profile, "profile").struct_size, "profile");
  });
}

overland_status overland_snapshot_links(const overland_snapshot* snapshot, overland_link_entry* items, size_t capacity,
                                        size_t* count) {
  return call(__func__, [&] {
    write_list(shared(snapshot)->links(), items, capacity, count, [](const std::pair<LinkId, Link>& entry) {
      return overland_link_entry{static_cast<uint64_t>(entry.first), to_c(entry.second)};
    });
  });
}

overland_status overland_snapshot_read_kinds(const overland_snapshot* snapshot, overland_rect rect, uint8_t* kinds,
                                             size_t capacity) {
  return call(__func__,
              [&] { require(shared(snapshot)->read_kinds(from_c(rect), grid(rect, kinds, capacity, "kinds"))); });
}

overland_status overland_snapshot_read_costs(const overland_snapshot* snapshot, overland_rect rect, int32_t profile,
                                             uint8_t* costs, size_t capacity) {
  return call(__func__, [&] {
    require(shared(snapshot)->read_costs(from_c(rect), profile_id(profile), grid(rect, costs, capacity, "costs")));
  });
}

overland_status overland_snapshot_read_walls(const overland_snapshot* snapshot, overland_rect rect, uint8_t* walls,
                                             size_t capacity) {
  return call(__func__,
              [&] { require(shared(snapshot)->read_walls(from_c(rect), grid(rect, walls, capacity, "walls"))); });
}

overland_status overland_snapshot_seams(const overland_snapshot* snapshot, overland_rect rect, overland_seam* items,
                                        size_t capacity, size_t* count) {
  return call(__func__, [&] { write_list(require(shared(snapshot)->seams(from_c(rect))), items, capacity, count); });
}

overland_status overland_snapshot_position_of(const overland_snapshot* snapshot, overland_cell cell,
                                              overland_position* position) {
  return call(__func__,
              [&] { present(position, "position") = to_c(require(shared(snapshot)->position_of(from_c(cell)))); });
}

overland_status overland_snapshot_cell_at(const overland_snapshot* snapshot, overland_position position,
                                          overland_cell* cell) {
  return call(__func__, [&] {
    const Cell under = require(shared(snapshot)->cell_at(from_c(position)));
    present(cell, "cell") = to_c(under);
  });
}

overland_status overland_snapshot_get_obstacle(const overland_snapshot* snapshot, uint64_t number,
                                               overland_surface_obstacle* obstacle) {
  return call(__func__, [&] {
    const std::optional<SurfaceObstacle> ours = shared(snapshot)->obstacle(ObstacleId{number});
    if (!ours) refuse("the world", "has no such obstacle in the game's units");
    present(obstacle, "obstacle") = {to_c(ours->base), ours->height,       to_c(ours->half_size),
                                     ours->radius,     to_c(ours->facing), ours->kind};
  });
}
