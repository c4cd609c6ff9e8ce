// The C API's calls that take geometry, and bake it.
#include <algorithm>
#include <limits>

#include <overland/geometry.hpp>
#include <utility>

#include "runtime/c/objects.hpp"
#include "runtime/c/terrain.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
struct c::Traits<overland_geometry> {
  using Object = Geometry;
  static constexpr char name[] = "overland_geometry";
};

template <>
overland_mesh c::defaults() {
  const TriangleMesh standard;
  overland_mesh mesh{};
  mesh.kind = standard.kind;
  std::ranges::copy(standard.transform, mesh.transform);
  return mesh;
}

template <>
overland_heightfield c::defaults() {
  const Heightfield standard;
  overland_heightfield heightfield{};
  heightfield.kind = standard.kind;
  heightfield.spacing = to_c(standard.spacing);
  return heightfield;
}

template <>
overland_agent_shape c::defaults() {
  const AgentShape usual;
  return {0, "default", usual.radius, usual.height, usual.step, usual.slope, usual.drop, usual.jump};
}

template <>
overland_geometry_source c::defaults() {
  const GeometrySource standard;
  overland_geometry_source source{};
  source.placement = to_c(standard.placement);
  source.cell_height = standard.settings.cell_height;
  source.min_region_area = standard.settings.min_region_area;
  source.link_spacing = standard.settings.link_spacing;
  return source;
}

namespace {

static_assert(drop_link_tag == OVERLAND_DROP_LINK_TAG && jump_link_tag == OVERLAND_JUMP_LINK_TAG);

// The caller fills a tile through a handle, which stands for the bake's own geometry meanwhile.
Status read_through_handle(const overland_geometry_source& given, const WorldBox& area, Geometry& geometry) {
  overland_geometry* const lent = make_handle<overland_geometry>(std::exchange(geometry, {}));
  const overland_box theirs = to_c(area);
  const Status status = callback_status(given.read(given.context, &theirs, lent), "the geometry's reader");
  const overland_status taken = call("", [&] { geometry = std::move(*alone(lent)); });
  overland_close(lent);
  return taken == OVERLAND_OK ? status : callback_status(taken, "the geometry's reader");
}

GeometrySource source_of(const overland_geometry_source& given) {
  GeometrySource source{.bounds = from_c(given.bounds),
                        .settings = {.cell_height = given.cell_height,
                                     .min_region_area = given.min_region_area,
                                     .link_spacing = given.link_spacing,
                                     .link_groups = given.link_groups},
                        .placement = from_c(given.placement),
                        .moves = enumerated(given.moves, Moves::eight_cut, "moves"),
                        .kinds = read_kinds(given.kinds, given.kind_count),
                        .profiles = read_profiles(given.profiles, given.profile_count)};
  const std::span shapes = array(given.shapes, given.shape_count, "shapes");
  if (!shapes.empty()) source.settings.shapes.clear();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const overland_agent_shape shape = read_options_at(shapes, i, "a shape");
    source.settings.shapes.push_back({&present(shape.name, "the shape's name"), shape.radius, shape.height, shape.step,
                                      shape.slope, shape.drop, shape.jump});
  }
  if (given.level != nullptr) {
    const auto level = std::make_shared<Lease<overland_geometry, Use::shared>>(given.level);
    source.read = [level](const WorldBox& area, Geometry& geometry) { return geometry.add(**level, area); };
  } else if (given.read != nullptr) {
    source.read = [given](const WorldBox& area, Geometry& geometry) {
      return read_through_handle(given, area, geometry);
    };
  } else {
    refuse("source", "has neither a level nor a read callback");
  }
  return source;
}

void pass_on_warnings(const overland_geometry_source& given, const GeometryReport& report) {
  if (given.warn == nullptr) return;
  for (const std::string& warning : report.warnings) given.warn(given.context, warning.c_str());
}

}  // namespace

overland_status overland_mesh_init(overland_mesh* mesh, size_t size) { return initialize(__func__, mesh, size); }

overland_status overland_heightfield_init(overland_heightfield* heightfield, size_t size) {
  return initialize(__func__, heightfield, size);
}

overland_status overland_agent_shape_init(overland_agent_shape* shape, size_t size) {
  return initialize(__func__, shape, size);
}

overland_status overland_geometry_source_init(overland_geometry_source* source, size_t size) {
  return initialize(__func__, source, size);
}

overland_status overland_geometry_create(overland_geometry** geometry) {
  return call(__func__, [&] {
    auto& made = output(geometry);
    made = make_handle<overland_geometry>();
  });
}

overland_status overland_geometry_clear(overland_geometry* geometry) {
  return call(__func__, [&] { alone(geometry)->clear(); });
}

overland_status overland_geometry_add_mesh(overland_geometry* geometry, const overland_mesh* mesh) {
  return call(__func__, [&] {
    const auto held = alone(geometry);
    const overland_mesh given = read_options(&present(mesh, "mesh"), "mesh");
    TriangleMesh ours{.vertices = array(given.vertices, 3 * std::min(given.vertex_count, SIZE_MAX / 3), "vertices"),
                      .indices = array(given.indices, given.index_count, "indices"),
                      .kinds = array(given.kinds, given.kind_count, "kinds"),
                      .kind = kind_of(given.kind),
                      .up = given.z_up != 0 ? UpAxis::z : UpAxis::y,
                      .flip_faces = given.flip_faces != 0};
    std::ranges::copy(given.transform, ours.transform.begin());
    require(held->add(ours));
  });
}

overland_status overland_geometry_add_heightfield(overland_geometry* geometry,
                                                  const overland_heightfield* heightfield) {
  return call(__func__, [&] {
    const auto held = alone(geometry);
    const overland_heightfield given = read_options(&present(heightfield, "heightfield"), "heightfield");
    require(held->add(Heightfield{.origin = from_c(given.origin),
                                  .spacing = from_c(given.spacing),
                                  .columns = given.columns,
                                  .heights = array(given.heights, given.height_count, "heights"),
                                  .kinds = array(given.kinds, given.kind_count, "kinds"),
                                  .kind = kind_of(given.kind),
                                  .holes = array(given.holes, given.hole_count, "holes")}));
  });
}

overland_status overland_geometry_add_volume(overland_geometry* geometry, const overland_vec2* outline, size_t count,
                                             double bottom, double top, int32_t kind) {
  return call(__func__, [&] {
    const auto held = alone(geometry);
    std::vector<Vec2> corners;
    read_list(outline, count, "outline", corners);
    require(held->add(ConvexVolume{corners, bottom, top, kind_of(kind)}));
  });
}

overland_status overland_geometry_add_part(overland_geometry* geometry, const overland_geometry* other,
                                           overland_box area) {
  return call(__func__, [&] { require(alone(geometry)->add(*shared(other), from_c(area))); });
}

overland_status overland_geometry_bounds(const overland_geometry* geometry, overland_box* bounds) {
  return call(__func__, [&] { present(bounds, "bounds") = to_c(shared(geometry)->bounds().value_or(WorldBox{})); });
}

overland_status overland_bake_geometry(const overland_geometry_source* source, const char* file,
                                       const overland_bake_options* options, overland_geometry_report* report) {
  return call(__func__, [&] {
    const overland_geometry_source given = read_options(&present(source, "source"), "source");
    const GeometryReport done =
        require(bake_geometry(source_of(given), file_path(file, "file"), read_bake_options(options)));
    pass_on_warnings(given, done);
    if (report != nullptr)
      *report = {done.tiles,
                 done.tiles_baked,
                 done.walkable_cells,
                 {done.file.chunks, done.file.chunks_built, done.file.file_bytes}};
  });
}

overland_status overland_world_create_from_geometry(const overland_geometry_source* source,
                                                    const overland_world_options* options, overland_world** world) {
  return call(__func__, [&] {
    auto& made = output(world);
    const overland_geometry_source given = read_options(&present(source, "source"), "source");
    const WorldOptions ours = read_world_options(options);
    GeometryReport done;
    const Terrain terrain =
        require(voxelize(source_of(given), {.threads = ours.threads, .progress = ours.progress}, &done));
    pass_on_warnings(given, done);
    made = make_handle<overland_world>(require(World::create(terrain, ours)));
  });
}

overland_status overland_edits_rebake(overland_edits* edits, overland_box area, const overland_geometry* geometry) {
  return call(__func__, [&] {
    constexpr double everywhere = std::numeric_limits<float>::max();
    const auto batch = alone(edits);
    Geometry copy;
    require(copy.add(*shared(geometry), {{-everywhere, -everywhere}, {everywhere, everywhere}}));
    rebake(*batch, from_c(area), std::move(copy));
  });
}

overland_status overland_snapshot_surroundings(const overland_snapshot* snapshot, overland_box area,
                                               overland_box* surroundings) {
  return call(__func__, [&] {
    present(surroundings, "surroundings") = to_c(overland::surroundings(shared(snapshot)->info(), from_c(area)));
  });
}
