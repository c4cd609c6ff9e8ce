// Opens a baked world, gets a path, blocks it with an edit, and gets the detour.
#include <cstdio>
#include <string_view>

#include <overland/overland.hpp>

namespace {

int fail(std::string_view why) {
  std::fprintf(stderr, "detour: %.*s\n", static_cast<int>(why.size()), why.data());
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return fail("usage: detour WORLD");
  auto world = overland::World::open(argv[1], {.memory_budget = 64 << 20});
  if (!world) return fail(world.error().message);

  // Cross the middle of the world. Either end may lie in a lake or a wall, so let both move to open ground.
  const overland::Rect bounds = world->snapshot().info().bounds;
  const overland::Query across{.start = {bounds.x + bounds.width / 3, bounds.y + bounds.height / 2},
                               .goal = {bounds.x + bounds.width / 3 * 2, bounds.y + bounds.height / 2},
                               .nudge = 64,
                               .nearest = true};
  overland::Pathfinder finder(*world);
  overland::Path path;
  finder.find(across, path);
  if (path.points().size() < 2) return fail("there is no way across the middle of this world");
  std::printf("path: %zu points, cost %.2f\n", path.points().size(), path.cost());

  // Drop a boulder on the middle leg.
  const overland::Cell from = path.points()[path.points().size() / 2 - 1];
  const overland::Cell to = path.points()[path.points().size() / 2];
  overland::Edits edits;
  edits.place_box({.x = (from.x + to.x) / 2 - 1, .y = (from.y + to.y) / 2 - 1, .width = 3, .height = 3});
  if (const auto report = world->commit(edits); !report) return fail(report.error().message);
  const overland::Validity validity = world->still_valid(path);
  if (validity) return fail("the boulder missed");
  std::printf("blocked at %d,%d\n", validity.cell.x, validity.cell.y);

  const auto status = finder.find({.start = path.points().front(), .goal = path.points().back()}, path);
  if (status != overland::PathStatus::found) return fail(overland::to_string(status));
  std::printf("detour: %zu points, cost %.2f\n", path.points().size(), path.cost());
}
