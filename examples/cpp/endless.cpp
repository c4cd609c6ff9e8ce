// An endless world with no bake: terrain is made ahead of a traveller who heads north-west, and dropped behind.
#include <cstdint>
#include <cstdio>
#include <set>
#include <utility>
#include <vector>

#include <overland/overland.hpp>

namespace {

constexpr int tile_side = 128;
using Tile = std::pair<int, int>;

overland::Rect area_of(Tile tile) { return {tile.first * tile_side, tile.second * tile_side, tile_side, tile_side}; }

int tile_index(int coordinate) { return (coordinate < 0 ? coordinate - tile_side + 1 : coordinate) / tile_side; }

// Patches of rock, forest and grass. Any function of the coordinates would do.
overland::Kind kind_at(int x, int y) {
  std::uint32_t hash =
      static_cast<std::uint32_t>(x >> 3) * 0x9E3779B1U ^ static_cast<std::uint32_t>(y >> 3) * 0x85EBCA77U;
  hash = (hash ^ hash >> 15) * 0xC2B2AE3DU >> 24;
  return hash < 50 ? 0 : hash < 110 ? 4 : 1;
}

std::vector<overland::Kind> generate(const overland::Rect& area) {
  std::vector<overland::Kind> kinds;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) kinds.push_back(kind_at(x, y));
  }
  return kinds;
}

// The edits that leave just the 3 by 3 tiles around a cell.
overland::Edits move_window(std::set<Tile>& loaded, overland::Cell centre) {
  std::set<Tile> wanted;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) wanted.emplace(tile_index(centre.x) + dx, tile_index(centre.y) + dy);
  }
  overland::Edits edits;
  for (const Tile& tile : loaded) {
    if (!wanted.contains(tile)) edits.remove_terrain(area_of(tile));
  }
  for (const Tile& tile : wanted) {
    if (!loaded.contains(tile)) edits.add_terrain(area_of(tile), generate(area_of(tile)));
  }
  loaded = std::move(wanted);
  return edits;
}

int fail(const char* why) {
  std::fprintf(stderr, "endless: %s\n", why);
  return 1;
}

}  // namespace

int main() {
  auto world = overland::World::create({}, {.memory_budget = 16 << 20});
  if (!world) return fail(world.error().message.c_str());

  overland::Pathfinder finder(*world);
  overland::Path path;
  overland::Cell traveller{0, 0};
  std::set<Tile> loaded;
  for (int day = 1; day <= 40; ++day) {
    const auto report = world->commit(move_window(loaded, traveller));
    if (!report) return fail(report.error().message.c_str());

    const overland::Cell horizon{traveller.x - 120, traveller.y - 70};
    finder.find({.start = traveller, .goal = horizon, .nudge = 32, .nearest = true}, path);
    if (path.points().empty()) return fail(overland::to_string(path.status()).data());
    traveller = path.points().back();
    if (day % 10 == 0) {
      std::printf("day %d: at %d,%d with %zu KiB in memory\n", day, traveller.x, traveller.y,
                  world->stats().resident_bytes / 1024);
    }
  }
}
