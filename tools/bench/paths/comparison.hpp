// Every method on one map.
#pragma once
#include <filesystem>

#include "tools/bench/paths/maps.hpp"
#include "tools/bench/paths/results.hpp"
#include "tools/bench/paths/workload.hpp"

namespace overland::tools::bench {

// On one thread. It bakes into `world_file`. Throws a Failure if the map cannot be read or has no path.
MapResult compare_methods(const BenchMap& map, const WorkloadSize& size, int detour_tile_side,
                          const std::filesystem::path& world_file);

}  // namespace overland::tools::bench
