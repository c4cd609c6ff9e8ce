// What a queue of requests needs of a Pathfinder beyond its public members.
#pragma once
#include <cstdint>

#include <overland/pathfinder.hpp>

namespace overland::detail {

// The work units of the last `find`, `extend` or `resume`. Unless that had a time budget, they depend on nothing but
// the query and the terrain. A slice may overshoot by the work between two pauses.
std::uint64_t work_spent(const Pathfinder& finder);

// As `Pathfinder::begin`, for `Pathfinder::extend`: `resume` then gives the whole path with its next stretch.
void begin_extension(Pathfinder& finder, const Path& path);

}  // namespace overland::detail
