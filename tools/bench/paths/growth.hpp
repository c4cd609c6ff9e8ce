// How overland's figures change with the size of the world.
#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "tools/bench/paths/results.hpp"
#include "tools/bench/paths/workload.hpp"

namespace overland::tools::bench {

struct GrowthSetup {
  std::filesystem::path worlds;  // where continents are baked, or found from an earlier run
  Threads bake_threads;
  Progress bake_progress;
  std::size_t budget_bytes = std::size_t{64} << 20;
};

// On a generated continent of this side. All but the bake runs on one thread.
GrowthResult measure_growth(std::int32_t side, const WorkloadSize& size, const GrowthSetup& setup);

}  // namespace overland::tools::bench
