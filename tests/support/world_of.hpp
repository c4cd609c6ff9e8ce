// From a test's grid to a live world.
#pragma once
#include <overland/world.hpp>

#include "chunks/base/failure.hpp"
#include "tests/support/grid.hpp"

namespace overland::test {

// It uses one thread unless told otherwise. A failure throws, which fails the test.
inline World world_of(const Grid& grid, const WorldOptions& options = {.threads = {.count = 1}}) {
  return detail::require(World::create(grid.terrain(), options));
}

}  // namespace overland::test
