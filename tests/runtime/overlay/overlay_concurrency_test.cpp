// An overlay is changed, brought along and searched from three threads at once.
#include <gtest/gtest.h>

#include <thread>

#include "tests/support/host_threads.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

TEST(OverlayConcurrency, NoSearchSeesBothGatesShut) {
  Grid grid({0, 0, 200, 40}, 1);
  grid.fill({100, 1, 1, 38}, 0);
  HostThreads host;
  World world = world_of(grid, {.threads = host.threads(2)});
  Overlay overlay = require(Overlay::create(world));
  const ZoneId gate = require(overlay.add({.box = {100, 0, 1, 1}, .blocked = true}));
  std::thread editor([&] {
    for (int round = 0; round < 30; ++round) set(world, {20 + 5 * round, 20}, 2 * static_cast<int>(round != 16));
  });
  std::thread painter([&] {
    for (int round = 0; round < 30; ++round) {
      require(overlay.change(gate, {.box = {100, round % 2 * 39, 1, 1}, .blocked = true}));
      require(overlay.update());
    }
  });
  Pathfinder finder(overlay);
  Path path;
  for (int round = 0; round < 60; ++round) EXPECT_EQ(finder.find({{0, 20}, {199, 20}}, path), PathStatus::found);
  editor.join();
  painter.join();
  EXPECT_EQ(require(verify(overlay.snapshot())), no_faults);
}

}  // namespace
}  // namespace overland::test
