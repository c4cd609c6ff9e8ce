// A crowd of format 1 is restored by every release. Neither the file nor this test may change.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <fstream>
#include <utility>

#include <overland/overland.hpp>

namespace overland::crowd_1 {
namespace {

// It was saved in lockstep on format-2.world. Nine agents march in a box through the door to 60,5. Then come one on a
// field, one with an overlay, one that holds its place, an attacker of that one, and one whose route is still pending.
TEST(Crowd1, IsRestoredAndCarriesOutItsOrders) {
  const Result<World> world = World::open(OVERLAND_FORMAT_FOLDER "/format-2.world");
  ASSERT_TRUE(world) << world.error().message;
  const Result<Field> field = Field::create(*world, std::array{FieldSource{{5, 5, 1}}});
  Result<Overlay> overlay = Overlay::create(*world);
  const Rect mines{80, -5, 5, 20};
  ASSERT_TRUE(overlay->add({.box = mines, .blocked = true}) && overlay->update());
  std::ifstream file(OVERLAND_FORMAT_FOLDER "/format-1.crowd", std::ios::binary);
  const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  Result<Crowd> crowd = Crowd::restore(*world, std::as_bytes(std::span(bytes)),
                                       {std::array{&*field}, std::array{&std::as_const(*overlay)}});
  ASSERT_TRUE(crowd) << crowd.error().message;

  std::vector<Agent> agents;
  ASSERT_TRUE(crowd->read_agents(agents));
  ASSERT_EQ(agents.size(), 14U);
  EXPECT_EQ(agents[11].position, (Vec2{40.25, 15.75}));
  EXPECT_EQ(agents[11].radius, 1.5);
  EXPECT_EQ(agents[13].state, AgentState::planning);
  for (int tick = 0; tick < 600; ++tick) {
    ASSERT_TRUE(crowd->update(0.1) && crowd->read_agents(agents));
    ASSERT_FALSE(mines.contains(agents[10].cell));
  }
  const auto distance = [&](std::size_t agent, Vec2 to) {
    return std::hypot(agents[agent].position.x - to.x, agents[agent].position.y - to.y);
  };
  for (std::size_t member = 0; member < 9; ++member) EXPECT_LT(distance(member, {60.5, 5.5}), 3);
  EXPECT_EQ(agents[9].cell, (Cell{5, 5, 1}));
  EXPECT_EQ(agents[10].cell, (Cell{95, 5}));
  EXPECT_EQ(agents[11].position, (Vec2{40.25, 15.75}));
  EXPECT_NEAR(distance(12, agents[11].position), 1.5 + 2 + 0.35, 0.5);
  EXPECT_EQ(agents[13].cell, (Cell{-35, 15}));
}

}  // namespace
}  // namespace overland::crowd_1
