// Each scene's crowd must keep within its limits, at a low frame rate and a high one.
#include "tools/generate/crowd_scenes.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/inspect/inspect.hpp"
#include "tools/generate/crowd_record.hpp"

namespace overland::tools {
namespace {

void expect_within_limits(CrowdScene scene, double most_seconds, double most_detour) {
  const World world = detail::require(World::create(terrain_for(scene), {.threads = {.count = 1}}));
  for (const int rate : {10, 30}) {
    SCOPED_TRACE(rate);
    Crowd crowd = crowd_for(scene, world);
    CrowdRecord record;
    std::vector<Agent> agents;
    for (int tick = 0; tick < (most_seconds + 10) * rate; ++tick) {
      detail::require(crowd.update(1.0 / rate));
      detail::require(crowd.read_agents(agents));
      record.add(agents, 1.0 / rate);
    }
    EXPECT_LT(record.overlap(), 0.001);
    EXPECT_LT(record.arrival_seconds(), most_seconds);
    EXPECT_LT(record.detour(world), most_detour);
    EXPECT_EQ(std::ranges::count_if(agents, [](const Agent& agent) { return agent.velocity != Vec2{}; }), 0);
  }
}

TEST(CrowdScenes, AChoke) { expect_within_limits(CrowdScene::choke, 38, 1.15); }
TEST(CrowdScenes, CrossingArmies) { expect_within_limits(CrowdScene::crossing, 30, 1.1); }
TEST(CrowdScenes, ASiege) { expect_within_limits(CrowdScene::siege, 50, 2); }
TEST(CrowdScenes, ATowerWithStairs) { expect_within_limits(CrowdScene::tower, 52, 1.1); }
TEST(CrowdScenes, AMarchThroughAGate) { expect_within_limits(CrowdScene::march, 40, 1.1); }

}  // namespace
}  // namespace overland::tools
