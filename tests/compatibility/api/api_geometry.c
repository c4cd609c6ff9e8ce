// Uses the C API for geometry, and for questions and edits in the game's units.
#include <stdio.h>
#include <stdlib.h>

#include <overland/overland.h>

static void expect(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "api_geometry.c:%d: %s (last error: %s)\n", line, text, overland_last_error());
  exit(1);
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) expect((call) == OVERLAND_OK, #call, __LINE__)

static const overland_box yard = {{0, 0, 0}, {20, 10, 0}};
static const overland_extents usual = {1, 1};
static const overland_position below = {10, 5, 0};
static const overland_position above = {10, 5, 3};

static int is_near(double value, double wanted) { return value > wanted - 0.3 && value < wanted + 0.3; }

// A yard with a patch of mud, and a deck over its middle if the context is not null.
static overland_status read_yard(void* context, const overland_box* area, overland_geometry* geometry) {
  static const float level[4] = {0, 0, 0, 0};
  static const float deck[12] = {7, 3, 2, 7, 3, 8, 13, 3, 8, 13, 3, 2};
  static const uint32_t faces[6] = {0, 1, 2, 0, 2, 3};
  static const overland_vec2 mud[3] = {{16, 0}, {20, 0}, {20, 4}};
  overland_heightfield ground;
  overland_mesh mesh;
  (void)area;
  OK(overland_heightfield_init(&ground, sizeof ground));
  ground.spacing = (overland_vec2){20, 10};
  ground.columns = 2;
  ground.heights = level;
  ground.height_count = 4;
  OK(overland_geometry_add_heightfield(geometry, &ground));
  OK(overland_geometry_add_volume(geometry, mud, 3, -1, 1, 5));
  OK(overland_mesh_init(&mesh, sizeof mesh));
  mesh.vertices = deck;
  mesh.vertex_count = 4;
  mesh.indices = faces;
  mesh.index_count = 6;
  return context ? overland_geometry_add_mesh(geometry, &mesh) : OVERLAND_OK;
}

static void count_warning(void* context, const char* warning) { *(int*)context += warning[0] != 0; }

static overland_world* bake_yard(const char* file) {
  int warnings = 0;
  overland_agent_shape shape;
  overland_geometry_source source;
  overland_geometry_report report;
  overland_world* world;
  OK(overland_agent_shape_init(&shape, sizeof shape));
  OK(overland_geometry_source_init(&source, sizeof source));
  source.bounds = yard;
  source.read = read_yard;
  source.warn = count_warning;
  source.context = &warnings;
  source.shapes = &shape;
  source.shape_count = 1;
  shape.radius = 9;
  OK(overland_world_create_from_geometry(&source, NULL, &world));
  EXPECT(warnings == 1);
  OK(overland_close(world));
  shape.radius = 0.3;
  shape.drop = 4;
  OK(overland_bake_geometry(&source, file, NULL, &report));
  EXPECT(report.tiles_baked == 1 && report.walkable_cells > 3000 && report.file.file_bytes > 0 && warnings == 1);
  OK(overland_world_open(file, NULL, &world));
  return world;
}

static void ask(overland_pathfinder* finder, overland_walk* walk) {
  overland_walk_query query;
  overland_walk_info info;
  overland_position waypoints[16];
  overland_link_use link;
  overland_surface_point point;
  overland_surface_ray ray;
  overland_query cells;
  overland_path* path;
  size_t count;
  OK(overland_walk_query_init(&query, sizeof query));
  query.start = above;
  query.goal = below;
  OK(overland_pathfinder_walk(finder, &query, walk, &info));
  OK(overland_walk_links(walk, &link, 1, &count));
  EXPECT(info.status == OVERLAND_PATH_FOUND && count == 1 && link.tag == OVERLAND_DROP_LINK_TAG);
  OK(overland_walk_waypoints(walk, waypoints, 16, &count));
  EXPECT(count == info.waypoint_count && is_near(waypoints[0].height, 3) && is_near(waypoints[count - 1].height, 0));

  OK(overland_query_init(&cells, sizeof cells));
  OK(overland_pathfinder_snap(finder, above, usual, 0, &point));
  cells.start = point.cell;
  OK(overland_pathfinder_snap(finder, below, usual, 0, &point));
  cells.goal = point.cell;
  OK(overland_path_create(&path));
  OK(overland_pathfinder_find(finder, &cells, path, NULL));
  OK(overland_pathfinder_walk_along(finder, path, &query, walk, &info));
  EXPECT(info.link_count == 1);
  OK(overland_close(path));

  OK(overland_pathfinder_cast_ray(finder, above, (overland_position){19, 5, 3}, usual, 0, &ray));
  EXPECT(ray.end.found && !ray.clear && ray.normal.x == -1 && is_near(ray.end.position.x, 12.7));
  OK(overland_pathfinder_slide(finder, above, (overland_position){19, 7, 3}, usual, 0, &point));
  EXPECT(point.found && is_near(point.position.y, 7));
  OK(overland_pathfinder_random_position(finder, below, 5, 1, usual, (overland_walker){0, 0}, &point));
  EXPECT(point.found && is_near(point.position.height, 0));
}

static void furnish(overland_world* world, overland_edits* edits) {
  overland_surface_obstacle barrel = {{3, 3, 0}, 1, {0, 0}, 0.5, {0, 0}, 0};
  const overland_surface_link ladder = {{14, 5, 0}, {13, 5, 3}, {1, 1}, 0, 0, 7, 0, 0, 0};
  const uint8_t kind = 1;
  const float height = 9;
  overland_snapshot* snapshot;
  overland_position position;
  uint64_t focus;
  OK(overland_edits_place(edits, &barrel));
  OK(overland_edits_connect(edits, &ladder));
  OK(overland_edits_add_terrain_with_heights(edits, (overland_rect){200, 0, 1, 1, 0}, &kind, &height, 1));
  OK(overland_world_commit(world, edits, NULL));
  OK(overland_edits_clear(edits));
  barrel.base.x = 2;
  OK(overland_edits_move_obstacle(edits, 1, &barrel));
  OK(overland_world_commit(world, edits, NULL));
  OK(overland_edits_clear(edits));
  barrel.base.x = 0;
  OK(overland_world_snapshot(world, &snapshot));
  OK(overland_snapshot_get_obstacle(snapshot, 1, &barrel));
  OK(overland_snapshot_position_of(snapshot, (overland_cell){200, 0, 0}, &position));
  EXPECT(barrel.base.x == 2 && position.height == 9);
  OK(overland_close(snapshot));
  OK(overland_world_add_focus_around(world, below, 10, &focus));
  OK(overland_world_move_focus_around(world, focus, above, 5));
}

static void raze_deck(overland_world* world, overland_edits* edits) {
  const overland_box deck = {{7, 2, 0}, {13, 8, 0}};
  overland_box around;
  overland_snapshot* snapshot;
  overland_geometry* all;
  overland_geometry* part;
  OK(overland_world_snapshot(world, &snapshot));
  OK(overland_snapshot_surroundings(snapshot, deck, &around));
  OK(overland_geometry_create(&all));
  OK(overland_geometry_create(&part));
  OK(read_yard(NULL, &yard, all));
  OK(overland_geometry_add_part(part, all, around));
  OK(overland_geometry_bounds(part, &around));
  EXPECT(around.high.x == 20);
  OK(overland_edits_rebake(edits, deck, part));
  OK(overland_geometry_clear(part));
  OK(overland_world_commit(world, edits, NULL));
  overland_close(part), overland_close(all), overland_close(snapshot);
}

int main(int argc, char** argv) {
  char file[1024];
  overland_world* world;
  overland_pathfinder* finder;
  overland_walk* walk;
  overland_edits* edits;
  overland_crowd* crowd;
  overland_crowd_options crowd_options;
  overland_surface_agent_options options;
  overland_surface_agent agent;
  uint64_t id;
  size_t count;
  int32_t walkable;
  EXPECT(argc == 2);
  snprintf(file, sizeof file, "%s.world", argv[1]);
  world = bake_yard(file);
  OK(overland_pathfinder_create(world, &finder));
  OK(overland_walk_create(&walk));
  OK(overland_edits_create(&edits));
  ask(finder, walk);
  furnish(world, edits);

  OK(overland_crowd_options_init(&crowd_options, sizeof crowd_options));
  crowd_options.schedule = OVERLAND_SCHEDULE_LOCKSTEP;
  OK(overland_crowd_create(world, &crowd_options, &crowd));
  OK(overland_surface_agent_options_init(&options, sizeof options));
  options.position = below;
  OK(overland_crowd_add_at(crowd, &options, NULL, &id));
  OK(overland_crowd_place_at(crowd, id, (overland_position){16, 7, 0}, usual));
  OK(overland_crowd_set_surface_speed(crowd, id, 3));
  OK(overland_crowd_go_to_position(crowd, id, above, usual));
  for (int second = 0; second < 6; ++second) OK(overland_crowd_update(crowd, 1));
  OK(overland_crowd_get_surface_agent(crowd, id, &agent));
  EXPECT(agent.state == OVERLAND_AGENT_ARRIVED && is_near(agent.position.height, 3));

  raze_deck(world, edits);
  OK(overland_crowd_update(crowd, 0.1));
  OK(overland_crowd_surface_agents(crowd, &agent, 1, &count));
  EXPECT(count == 1 && is_near(agent.position.x, 10) && is_near(agent.position.height, 0));
  OK(overland_pathfinder_still_walkable(finder, walk, 0, &walkable));
  EXPECT(!walkable);
  overland_close(crowd), overland_close(edits), overland_close(walk), overland_close(finder), overland_close(world);
  return remove(file);
}
