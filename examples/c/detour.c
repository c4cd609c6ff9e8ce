// Opens a baked world, gets a path, blocks it with an edit, and gets the detour.
#include <stdio.h>
#include <stdlib.h>

#include <overland/overland.h>

static void fail(const char* why) {
  fprintf(stderr, "detour: %s\n", why);
  exit(1);
}

static void check(overland_status status) {
  if (status != OVERLAND_OK) fail(overland_last_error());
}

static overland_rect bounds_of(const overland_world* world) {
  overland_snapshot* snapshot;
  overland_world_info info;
  check(overland_world_snapshot(world, &snapshot));
  check(overland_snapshot_get_info(snapshot, &info));
  overland_close(snapshot);
  return info.bounds;
}

int main(int argc, char** argv) {
  if (argc != 2) fail("usage: detour WORLD");
  overland_world* world;
  overland_pathfinder* finder;
  overland_path* path;
  check(overland_world_open(argv[1], NULL, &world));
  check(overland_pathfinder_create(world, &finder));
  check(overland_path_create(&path));

  // Cross the middle of the world. Either end may lie in a lake or a wall, so let both move to open ground.
  const overland_rect bounds = bounds_of(world);
  overland_query query;
  check(overland_query_init(&query, sizeof query));
  query.start = (overland_cell){bounds.x + bounds.width / 3, bounds.y + bounds.height / 2, 0};
  query.goal = (overland_cell){bounds.x + bounds.width / 3 * 2, bounds.y + bounds.height / 2, 0};
  query.nudge = 64;
  query.nearest = 1;
  overland_path_info info;
  check(overland_pathfinder_find(finder, &query, path, &info));
  size_t count = info.point_count;
  if (count < 2) fail("there is no way across the middle of this world");
  printf("path: %zu points, cost %.2f\n", count, info.cost);

  overland_cell* points = malloc(count * sizeof *points);
  if (points == NULL) fail("out of memory");
  check(overland_path_points(path, points, count, &count));

  // Drop a boulder on the middle leg.
  const overland_cell from = points[count / 2 - 1];
  const overland_cell to = points[count / 2];
  const overland_rect boulder = {(from.x + to.x) / 2 - 1, (from.y + to.y) / 2 - 1, 3, 3, 0};
  overland_edits* edits;
  check(overland_edits_create(&edits));
  check(overland_edits_place_box(edits, boulder, 0));
  check(overland_world_commit(world, edits, NULL));
  overland_validity validity;
  check(overland_world_still_valid(world, path, 0, &validity));
  if (validity.valid) fail("the boulder missed");
  printf("blocked at %d,%d\n", validity.cell.x, validity.cell.y);

  check(overland_query_init(&query, sizeof query));
  query.start = points[0];
  query.goal = points[count - 1];
  check(overland_pathfinder_find(finder, &query, path, &info));
  if (info.status != OVERLAND_PATH_FOUND) fail(overland_path_status_name(info.status));
  printf("detour: %zu points, cost %.2f\n", (size_t)info.point_count, info.cost);

  free(points);
  overland_close(edits);
  overland_close(path);
  overland_close(finder);
  overland_close(world);
  return 0;
}
