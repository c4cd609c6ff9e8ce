// Uses every call of the C API for thin walls and seams.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <overland/overland.h>

static void expect(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "api_edges.c:%d: %s (last error: %s)\n", line, text, overland_last_error());
  exit(1);
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) expect((call) == OVERLAND_OK, #call, __LINE__)

// A lane with a fence east of x = 4, and a footbridge over it.
static const overland_rect areas[2] = {{0, 0, 10, 1, 0}, {4, 0, 2, 1, 1}};
static const overland_seam ramps[2] = {{{3, 0, 0}, OVERLAND_EDGE_EAST, 1, 1}, {{5, 0, 1}, OVERLAND_EDGE_EAST, 1, 0}};
static const overland_cell fence = {4, 0, 0};

static overland_status read_kinds(void* context, const overland_rect* rect, uint8_t* kinds) {
  (void)context;
  for (int i = 0; i < rect->width * rect->height; ++i) kinds[i] = rect->layer == 0 ? 1 : 2;
  return OVERLAND_OK;
}

static overland_status read_walls(void* context, const overland_rect* rect, uint8_t* walls) {
  (void)context;
  if (rect->layer == 0 && rect->x <= fence.x && fence.x < rect->x + rect->width)
    walls[fence.x - rect->x] = OVERLAND_EAST_WALL;
  return OVERLAND_OK;
}

// From one end of the lane to the other, or -1.
static double cost_in(const overland_world* world) {
  overland_pathfinder* finder;
  overland_path* path;
  overland_path_info info;
  overland_query query;
  OK(overland_query_init(&query, sizeof query));
  query.goal.x = 9;
  OK(overland_pathfinder_create(world, &finder));
  OK(overland_path_create(&path));
  OK(overland_pathfinder_find(finder, &query, path, &info));
  EXPECT(info.link_count == 0);
  OK(overland_close(path));
  OK(overland_close(finder));
  return info.status == OVERLAND_PATH_FOUND ? info.cost : -1;
}

static double cost_after(overland_world* world, overland_edits* edits) {
  OK(overland_world_commit(world, edits, NULL));
  OK(overland_edits_clear(edits));
  return cost_in(world);
}

int main(void) {
  overland_terrain terrain;
  overland_world* world;
  OK(overland_terrain_init(&terrain, sizeof terrain));
  terrain.areas = areas;
  terrain.area_count = 2;
  terrain.read = read_kinds;
  terrain.read_walls = read_walls;
  terrain.seams = ramps;
  terrain.seam_count = 2;
  OK(overland_world_create(&terrain, NULL, &world));
  EXPECT(cost_in(world) == 11);

  overland_snapshot* snapshot;
  uint8_t walls[10];
  overland_seam seams[2];
  size_t count;
  OK(overland_world_snapshot(world, &snapshot));
  OK(overland_snapshot_read_walls(snapshot, areas[0], walls, sizeof walls));
  EXPECT(walls[3] == 0 && walls[4] == OVERLAND_EAST_WALL && (walls[4] & OVERLAND_SOUTH_WALL) == 0);
  OK(overland_snapshot_seams(snapshot, areas[1], seams, 2, &count));
  EXPECT(count == 1 && seams[0].from.x == 5 && seams[0].edge == OVERLAND_EDGE_EAST && seams[0].length == 1 &&
         seams[0].to_layer == 0);
  OK(overland_close(snapshot));

  overland_edits* edits;
  OK(overland_edits_create(&edits));
  OK(overland_edits_remove_seam(edits, &ramps[0]));
  OK(overland_edits_remove_seam(edits, &ramps[1]));
  EXPECT(cost_after(world, edits) == -1);
  OK(overland_edits_set_wall(edits, fence, OVERLAND_EDGE_EAST, 0));
  EXPECT(cost_after(world, edits) == 9);
  OK(overland_edits_add_seam(edits, &ramps[0]));
  OK(overland_edits_add_seam(edits, &ramps[1]));
  EXPECT(cost_after(world, edits) == 11);
  EXPECT(overland_edits_set_wall(edits, fence, OVERLAND_EDGE_SOUTH + 1, 1) == OVERLAND_INVALID_ARGUMENT);
  EXPECT(overland_edits_add_seam(edits, NULL) == OVERLAND_INVALID_ARGUMENT);
  OK(overland_close(edits));
  OK(overland_close(world));

  // A program built against the shorter struct of release 1.0 has neither.
  terrain.struct_size = offsetof(overland_terrain, read_walls);
  OK(overland_world_create(&terrain, NULL, &world));
  EXPECT(cost_in(world) == 9);
  OK(overland_close(world));
  return 0;
}
