// What links, thin walls and floors cost, beside the same map without them.
#pragma once
#include "tools/bench/paths/maps.hpp"
#include "tools/bench/paths/results.hpp"
#include "tools/bench/paths/workload.hpp"

namespace overland::tools::bench {

// On one thread, with everything in memory. Throws a Failure if the map has no two cells with a path between them.
FurnishedMap measure_furnishings(const BenchMap& map, const WorkloadSize& size);

}  // namespace overland::tools::bench
