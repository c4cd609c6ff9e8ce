// Terrain from a seed. Each cell is a function of the options and its coordinates alone, the same on every machine.
#pragma once
#include <cstdint>
#include <optional>

#include <overland/terrain.hpp>

namespace overland::tools {

enum class Generator {
  random,     ///< Each cell is blocked by chance.
  maze,       ///< Corridors that are all connected.
  rooms,      ///< Rooms joined by doors, all connected.
  continent,  ///< Weighted land with roads, rivers, bridges, mountains and islands. Its kinds have names.
};

struct GenerateOptions {
  Generator generator = Generator::continent;
  std::int32_t width = 1024;
  std::int32_t height = 1024;
  std::uint64_t seed = 1;
  /// From 0 to 1. The share of cells that are blocked (random, 0.3), of the walls of a perfect maze that stand (maze,
  /// 1), of the doors not needed for connection that are shut (rooms, 0.5), or how rugged the land is (continent, 0.5).
  std::optional<double> density{};
  /// In cells: the side of a block (random, 1), the width of a corridor (maze, 1) or the side of a room (rooms, 15).
  std::optional<std::int32_t> feature_size{};
  Moves moves = Moves::eight;
};

/// A terrain of one rectangle at 0,0, which may be read anywhere, in any order, from any thread. Throws
/// detail::Failure for options that are out of range.
Terrain generate_terrain(const GenerateOptions& options);

}  // namespace overland::tools
