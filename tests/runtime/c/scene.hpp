// One open handle of each type, on a small open field.
#pragma once
#include <cstdint>
#include <stdexcept>
#include <tuple>
#include <vector>

#include <overland/overland.h>

namespace overland::test {

inline void must(overland_status status) {
  if (status != OVERLAND_OK) throw std::runtime_error(overland_last_error());
}

template <class Options>
Options initialized(overland_status (*init)(Options*, size_t)) {
  Options options;
  must(init(&options, sizeof options));
  return options;
}

class Scene {
 public:
  static constexpr overland_rect area{0, 0, 40, 40, 0};

  Scene() {
    overland_terrain terrain = initialized(overland_terrain_init);
    const std::vector<std::uint8_t> grass(std::size_t{area.width} * area.height, 1);
    terrain.areas = &area;
    terrain.area_count = 1;
    terrain.cells = grass.data();
    terrain.cell_count = grass.size();
    overland_world_options options = initialized(overland_world_options_init);
    options.threads.count = 1;
    must(overland_world_create(&terrain, &options, &world));
    must(overland_world_snapshot(world, &snapshot));
    must(overland_edits_create(&edits));
    must(overland_world_commit(world, edits, &report));
    must(overland_path_create(&path));
    must(overland_pathfinder_create(world, &finder));
    must(overland_requests_create(world, nullptr, &requests));
    must(overland_follower_create(requests, nullptr, &follower));
    const overland_cell_cost source{{1, 1, 0}, 0};
    must(overland_field_create(world, &source, 1, nullptr, &field));
    must(overland_crowd_create(world, nullptr, &crowd));
    must(overland_walk_create(&walk));
    must(overland_goal_set_create(&goal_set));
    must(overland_geometry_create(&geometry));
    query.goal = {30, 20, 0};
    must(overland_pathfinder_find(finder, &query, path, nullptr));
  }
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene() {
    std::apply([](auto*... handle) { (overland_close(handle), ...); }, handles());
  }

  using Handles = std::tuple<overland_world*, overland_snapshot*, overland_edits*, overland_report*, overland_path*,
                             overland_pathfinder*, overland_requests*, overland_follower*, overland_field*,
                             overland_crowd*, overland_walk*, overland_geometry*, overland_goal_set*>;
  [[nodiscard]] Handles handles() const {
    return {world, snapshot, edits, report, path, finder, requests, follower, field, crowd, walk, geometry, goal_set};
  }

  overland_world* world = nullptr;
  overland_snapshot* snapshot = nullptr;
  overland_edits* edits = nullptr;
  overland_report* report = nullptr;
  overland_path* path = nullptr;
  overland_pathfinder* finder = nullptr;
  overland_requests* requests = nullptr;
  overland_follower* follower = nullptr;
  overland_field* field = nullptr;
  overland_crowd* crowd = nullptr;
  overland_walk* walk = nullptr;
  overland_goal_set* goal_set = nullptr;
  overland_geometry* geometry = nullptr;
  overland_query query = initialized(overland_query_init);
};

}  // namespace overland::test
