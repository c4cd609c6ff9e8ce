// Levels made of boxes and ramps, whose ground is known without baking them.
#pragma once
#include <array>
#include <vector>

#include <overland/geometry.hpp>

#include "tests/support/world_checks.hpp"

namespace overland::test {

// A closed solid whose top rises by `rise` along x.
struct Block {
  Position low;
  Position high;
  Kind kind = 1;
  double rise = 0;
};

struct Level {
  Level(double width, double depth) : bounds{{0, 0}, {width, depth}}, blocks{{{0, 0, -1}, {width, depth, 0}}} {}

  // A floor of 6 by 6 at a height of 3, which a ramp of 6 by 2 leads up to from its west.
  void add_deck(double x, double y) {
    blocks.push_back({{x, y, 2.8}, {x + 6, y + 6, 3}});
    blocks.push_back({{x - 6, y, -1}, {x, y + 2, 0}, 1, 3});
  }

  [[nodiscard]] Geometry geometry() const {
    static constexpr std::array<std::uint32_t, 36> faces{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    Geometry all;
    for (const auto& [low, high, kind, rise] : blocks) {
      std::vector<double> corners;
      for (int corner = 0; corner < 8; ++corner) {
        const bool east = (corner & 1) != 0;
        corners.insert(corners.end(), {east ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                                       (corner & 4) != 0 ? high.height + (east ? rise : 0) : low.height});
      }
      require(all.add({.precise_vertices = corners, .indices = faces, .kind = kind, .up = UpAxis::z}));
    }
    for (const ConvexVolume& volume : volumes) require(all.add(volume));
    return all;
  }

  [[nodiscard]] GeometrySource source() const {
    return {.bounds = bounds,
            .read = [all = std::make_shared<Geometry>(geometry())](const WorldBox& area,
                                                                   Geometry& tile) { return tile.add(*all, area); },
            .settings = settings};
  }

  [[nodiscard]] World world(const WorldOptions& options = alone()) const {
    return require(World::create(require(voxelize(source(), {.threads = options.threads})), options));
  }

  void rebake_in(World& world, const WorldBox& area) const {
    commit(world, [&](Edits& edits) { rebake(edits, area, geometry()); });
  }

  WorldBox bounds;
  std::vector<Block> blocks;
  std::vector<ConvexVolume> volumes;
  GeometrySettings settings;
};

inline WalkPath walk_in(const World& world, const WalkQuery& query) {
  WalkPath path;
  Pathfinder(world).walk(query, path);
  return path;
}

inline bool joins(const World& world, Position start, Position goal, int profile = 0) {
  return walk_in(world, {start, goal, static_cast<ProfileId>(profile)}).status() == PathStatus::found;
}

// Straight below or above a position, within half a unit.
inline std::optional<SurfacePoint> ground_at(const World& world, Position position) {
  return require(Pathfinder(world).snap(position, {0, 0.5}));
}

}  // namespace overland::test
