// Uses every call of the C API for goal sets and tolerances.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <overland/overland.h>

static void expect(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "api_goals.c:%d: %s (last error: %s)\n", line, text, overland_last_error());
  exit(1);
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) expect((call) == OVERLAND_OK, #call, __LINE__)

static overland_status read_kinds(void* context, const overland_rect* rect, uint8_t* kinds) {
  (void)context;
  memset(kinds, 1, (size_t)rect->width * (size_t)rect->height);
  return OVERLAND_OK;
}

int main(void) {
  const overland_rect lane = {0, 0, 100, 1, 0};
  overland_terrain terrain;
  overland_world* world;
  OK(overland_terrain_init(&terrain, sizeof terrain));
  terrain.areas = &lane;
  terrain.area_count = 1;
  terrain.read = read_kinds;
  OK(overland_world_create(&terrain, NULL, &world));

  overland_goal_set* items;
  OK(overland_goal_set_create(&items));
  for (uint32_t item = 1; item <= 7; ++item) {
    const overland_cell cell = {10 * (int32_t)item, 0, 0};
    OK(overland_goal_set_add(items, item, cell, item));
  }
  OK(overland_goal_set_remove(items, 2));
  EXPECT(overland_goal_set_remove(items, 2) == OVERLAND_INVALID_ARGUMENT);

  overland_pathfinder* finder;
  overland_path* path;
  overland_path_info info;
  overland_query query;
  OK(overland_pathfinder_create(world, &finder));
  OK(overland_path_create(&path));
  OK(overland_query_init(&query, sizeof query));
  query.tolerance = 0.01;
  query.goal_set = items;
  query.goal_filter.tags = 2;
  query.goal_filter.barred_tags = 1;
  OK(overland_pathfinder_find(finder, &query, path, &info));
  EXPECT(info.status == OVERLAND_PATH_FOUND && info.cost == 60);

  uint64_t item;
  int32_t found;
  OK(overland_goal_set_item_near(items, query.start, query.goal_filter, &item, &found));
  EXPECT(found && item == 6);
  OK(overland_close(path));
  OK(overland_close(finder));
  OK(overland_close(items));
  OK(overland_close(world));
  return 0;
}
