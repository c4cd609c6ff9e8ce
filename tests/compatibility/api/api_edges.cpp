// Uses the C++ API for thin walls and seams.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include <overland/overland.hpp>

namespace {

using namespace overland;

void expect(bool holds, const char* text, int line) {
  if (holds) return;
  std::fprintf(stderr, "api_edges.cpp:%d: %s\n", line, text);
  std::exit(1);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

// A lane that runs south, with a fence south of y = 4, and a footbridge over it.
constexpr Rect lane{.width = 1, .height = 10};
constexpr Cell fence{0, 4};
constexpr Seam up{.from = {0, 3}, .edge = CellEdge::south, .length = 1, .to_layer = 1};
constexpr Seam down{{0, 5, 1}, CellEdge::south, 1, 0};

Terrain bridged_lane() {
  return {.areas = {lane, {0, 4, 1, 2, 1}},
          .read = [](const Rect& rect, std::span<Kind> kinds) -> Status {
            std::ranges::fill(kinds, rect.layer + 1);
            return {};
          },
          .read_walls = [](const Rect& rect, std::span<std::uint8_t> walls) -> Status {
            if (rect.contains(fence)) walls[fence.y - rect.y] = south_wall;
            return {};
          },
          .seams = {up, down}};
}

double cost_after(World& world, Edits& edits) {
  EXPECT(world.commit(edits));
  edits.clear();
  Path path;
  return Pathfinder(world).find({.goal = {0, 9}}, path) == PathStatus::found ? path.cost() : -1;
}

}  // namespace

int main() {
  Result<World> world = World::create(bridged_lane());
  EXPECT(world);
  std::array<std::uint8_t, 10> walls{};
  EXPECT(world->snapshot().read_walls(lane, walls));
  EXPECT(walls[3] == 0 && walls[4] == south_wall && (walls[4] & east_wall) == 0);
  const Result<std::vector<Seam>> seams = world->snapshot().seams(lane);
  EXPECT(seams && *seams == std::vector{up});

  Edits edits;
  EXPECT(cost_after(*world, edits) == 11);
  edits.remove_seam(up);
  edits.remove_seam(down);
  EXPECT(cost_after(*world, edits) == -1);
  edits.set_wall(fence, CellEdge::south, false);
  EXPECT(cost_after(*world, edits) == 9);
  edits.set_wall(fence, CellEdge::south);
  edits.add_seam(up);
  edits.add_seam(down);
  EXPECT(cost_after(*world, edits) == 11);
}
