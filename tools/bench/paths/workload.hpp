// The queries and edits that every method is given.
#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <overland/world.hpp>

#include "tools/bench/paths/results.hpp"

namespace overland::tools::bench {

struct WorkloadSize {
  std::size_t queries = 100;
  std::size_t edits = 200;
  std::uint64_t seed = 1;
};

struct Trip {
  Cell start;
  Cell goal;
};

// All of these give only passable cells of layer 0, and only trips that have a path. They throw a Failure if they
// find none.
std::vector<Cell> seeded_cells(const Snapshot& snapshot, std::size_t count, std::uint64_t seed);
std::vector<Trip> seeded_trips(const Snapshot& snapshot, std::size_t count, std::uint64_t seed);
// Evenly spaced through the file, and so over its range of lengths.
std::vector<Trip> scenario_trips(const Snapshot& snapshot, const std::filesystem::path& file, std::size_t count);
// From the west end of the largest land mass to its east end.
Trip coast_to_coast(const Snapshot& snapshot, std::uint64_t seed);

enum class Pages : std::uint8_t { resident, cold };
// Times a commit that blocks one cell, for each cell, and undoes each.
Timing time_commits(World& world, std::span<const Cell> cells, Pages pages);

}  // namespace overland::tools::bench
