// The C API's calls that gather changes into a batch.
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail::c;

overland_status overland_edits_create(overland_edits** edits) {
  return call(__func__, [&] {
    auto& made = output(edits);
    made = make_handle<overland_edits>();
  });
}

overland_status overland_edits_clear(overland_edits* edits) {
  return call(__func__, [&] { alone(edits)->clear(); });
}

overland_status overland_edits_set(overland_edits* edits, overland_cell cell, int32_t kind) {
  return call(__func__, [&] { alone(edits)->set(from_c(cell), kind_of(kind)); });
}

overland_status overland_edits_fill(overland_edits* edits, overland_rect rect, int32_t kind) {
  return call(__func__, [&] { alone(edits)->fill(from_c(rect), kind_of(kind)); });
}

overland_status overland_edits_stamp(overland_edits* edits, overland_rect rect, const uint8_t* kinds, size_t count) {
  return call(__func__, [&] { alone(edits)->stamp(from_c(rect), grid(rect, kinds, count, "kinds")); });
}

overland_status overland_edits_set_wall(overland_edits* edits, overland_cell cell, overland_edge edge, int32_t closed) {
  return call(__func__, [&] { alone(edits)->set_wall(from_c(cell), cell_edge(edge), closed != 0); });
}

overland_status overland_edits_add_seam(overland_edits* edits, const overland_seam* seam) {
  return call(__func__, [&] { alone(edits)->add_seam(from_c(present(seam, "seam"))); });
}

overland_status overland_edits_remove_seam(overland_edits* edits, const overland_seam* seam) {
  return call(__func__, [&] { alone(edits)->remove_seam(from_c(present(seam, "seam"))); });
}

overland_status overland_edits_place_box(overland_edits* edits, overland_rect box, int32_t kind) {
  return call(__func__, [&] { alone(edits)->place_box(from_c(box), kind_of(kind)); });
}

overland_status overland_edits_place_disc(overland_edits* edits, overland_vec2 centre, double radius, int32_t kind,
                                          int32_t layer) {
  return call(__func__, [&] { alone(edits)->place_disc(from_c(centre), radius, kind_of(kind), layer); });
}

overland_status overland_edits_place_polygon(overland_edits* edits, const overland_vec2* corners, size_t count,
                                             int32_t kind, int32_t layer) {
  return call(__func__, [&] {
    const auto batch = alone(edits);
    std::vector<Vec2> outline;
    read_list(corners, count, "corners", outline);
    batch->place_polygon(outline, kind_of(kind), layer);
  });
}

overland_status overland_edits_remove_obstacle(overland_edits* edits, uint64_t obstacle) {
  return call(__func__, [&] { alone(edits)->remove(ObstacleId{obstacle}); });
}

overland_status overland_edits_add_link(overland_edits* edits, const overland_link* link) {
  return call(__func__, [&] { alone(edits)->add_link(from_c(present(link, "link"))); });
}

overland_status overland_edits_enable_link(overland_edits* edits, uint64_t link, int32_t enabled) {
  return call(__func__, [&] { alone(edits)->enable(LinkId{link}, enabled != 0); });
}

overland_status overland_edits_remove_link(overland_edits* edits, uint64_t link) {
  return call(__func__, [&] { alone(edits)->remove(LinkId{link}); });
}

overland_status overland_edits_add_terrain(overland_edits* edits, overland_rect rect, const uint8_t* kinds,
                                           size_t count) {
  return call(__func__, [&] { alone(edits)->add_terrain(from_c(rect), grid(rect, kinds, count, "kinds")); });
}

overland_status overland_edits_remove_terrain(overland_edits* edits, overland_rect rect) {
  return call(__func__, [&] { alone(edits)->remove_terrain(from_c(rect)); });
}

overland_status overland_edits_add_terrain_with_heights(overland_edits* edits, overland_rect rect, const uint8_t* kinds,
                                                        const float* heights, size_t count) {
  return call(__func__, [&] {
    alone(edits)->add_terrain(from_c(rect), grid(rect, kinds, count, "kinds"), grid(rect, heights, count, "heights"));
  });
}

overland_status overland_edits_place(overland_edits* edits, const overland_surface_obstacle* obstacle) {
  return call(__func__, [&] { alone(edits)->place(from_c(present(obstacle, "obstacle"))); });
}

overland_status overland_edits_move_obstacle(overland_edits* edits, uint64_t obstacle,
                                             const overland_surface_obstacle* to) {
  return call(__func__, [&] { alone(edits)->move(ObstacleId{obstacle}, from_c(present(to, "to"))); });
}

overland_status overland_edits_connect(overland_edits* edits, const overland_surface_link* link) {
  return call(__func__, [&] {
    const overland_surface_link& given = present(link, "link");
    alone(edits)->connect({.from = from_c(given.from),
                           .to = from_c(given.to),
                           .cost = given.cost,
                           .two_way = given.one_way == 0,
                           .enabled = given.disabled == 0,
                           .profiles = ~given.barred_profiles,
                           .groups = given.groups,
                           .tag = given.tag,
                           .extents = from_c(given.extents)});
  });
}
