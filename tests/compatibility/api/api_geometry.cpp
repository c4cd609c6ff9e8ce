// Uses the C++ API for geometry, and for questions and edits in the game's units.
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <overland/geometry.hpp>
#include <overland/overland.hpp>

namespace {

using namespace overland;

void expect(bool holds, const char* text, int line) {
  if (holds) return;
  std::fprintf(stderr, "api_geometry.cpp:%d: %s\n", line, text);
  std::exit(1);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

constexpr Position below{10, 5, 0};
constexpr Position above{10, 5, 3};

bool is_near(double value, double wanted) { return std::abs(value - wanted) < 0.3; }

Geometry yard(bool with_deck) {
  const std::array<float, 4> level{};
  const std::array<float, 12> square{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
  const std::array<std::uint32_t, 6> faces{0, 1, 2, 0, 2, 3};
  const std::array<Vec2, 3> mud{{{16, 0}, {20, 0}, {20, 4}}};
  Geometry geometry;
  EXPECT(geometry.add(Heightfield{.origin = {}, .spacing = {20, 10}, .columns = 2, .heights = level}));
  EXPECT(geometry.add(ConvexVolume{.outline = mud, .bottom = -1, .top = 1, .kind = 5}));
  EXPECT(!with_deck || geometry.add(TriangleMesh{.vertices = square,
                                                 .indices = faces,
                                                 .kind = 1,
                                                 .transform = {6, 0, 0, 7, 0, 6, 0, 2, 0, 0, 1, 3},
                                                 .up = UpAxis::z,
                                                 .flip_faces = false}));
  EXPECT(geometry.degenerate_triangles() == 0);
  return geometry;
}

void ask(Pathfinder& finder, WalkPath& path) {
  const WalkQuery query{
      .start = above, .goal = below, .extents = {.across = 1, .up = 1}, .ground_error = 0.2, .nearest = false};
  Path cells;
  finder.find({.start = finder.snap(above)->value().cell, .goal = finder.snap(below)->value().cell}, cells);
  EXPECT(finder.walk_along(cells, query, path) == PathStatus::found);
  EXPECT(finder.walk(query, path) == PathStatus::found && path.status() == PathStatus::found);
  EXPECT(path.links()[0].tag == drop_link_tag && path.length() > 8 && is_near(path.waypoints().back().height, 0));
  const SurfaceRay ray = finder.cast_ray(above, {19, 5, 3})->value();
  EXPECT(!ray.clear && ray.normal.x == -1 && is_near(ray.end.position.x, 12.7));
  EXPECT(is_near(finder.slide(above, {19, 7, 3})->value().position.y, 7));
  EXPECT(is_near(finder.random_position(below, 5, 1)->value().position.height, 0));
}

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc == 2);
  const std::string file = std::string(argv[1]) + ".world";
  const Geometry level = yard(true);
  const GeometrySource source{
      .bounds = *level.bounds(),
      .read = [&](const WorldBox& area, Geometry& tile) { return tile.add(level, area); },
      .settings = {.shapes = {{.radius = 0.3, .drop = 4}, {.name = "ogre", .height = 4}}, .cell_height = 0.1},
      .placement = {.cell_size = 0.25}};
  GeometryReport report;
  EXPECT(voxelize(source, {}, &report)->geometry == source.settings && report.warnings.empty() && report.tiles == 1);
  EXPECT(bake_geometry(source, file)->file.file_bytes > 0);
  {
    Result<World> world = World::open(file);
    Pathfinder finder(*world);
    WalkPath path;
    ask(finder, path);
    EXPECT(!finder.snap(below, {}, *world->snapshot().profile("ogre"))->has_value());

    Edits edits;
    edits.place(SurfaceObstacle{.base = {3, 3, 0}, .height = 1, .radius = 0.5});
    edits.connect(SurfaceLink{.from = {14, 5, 0}, .to = {13, 5, 3}, .tag = 7});
    const ObstacleId barrel = world->commit(edits)->obstacles[0];
    edits.clear();
    edits.move(barrel, {.base = {2, 3, 0}, .half_size = {1, 0.5}, .facing = {1, 1}});
    EXPECT(world->commit(edits) && world->snapshot().obstacle(barrel)->base.x == 2);
    EXPECT(world->move_focus_around(*world->add_focus_around(below, 10), above, 5));

    Result<Crowd> crowd = Crowd::create(*world, {.schedule = Schedule::lockstep});
    const AgentId id = *crowd->add_at({.position = below, .speed = 1, .radius = 0.3});
    EXPECT(crowd->place_at(id, {16, 7, 0}) && crowd->set_surface_speed(id, 3) && crowd->go_to_position(id, above));
    EXPECT(crowd->update(6) && is_near(crowd->surface_agent(id)->position.height, 3));

    const WorldBox deck{{7, 2}, {13, 8}};
    EXPECT(surroundings(world->snapshot().info(), deck).low.x < 7);
    edits.clear();
    rebake(edits, deck, yard(false));
    std::vector<SurfaceAgent> agents;
    EXPECT(world->commit(edits) && crowd->update(0.1) && crowd->read_surface_agents(agents));
    EXPECT(is_near(agents[0].position.height, 0) && !*finder.still_walkable(path));
  }
  return std::remove(file.c_str());
}
