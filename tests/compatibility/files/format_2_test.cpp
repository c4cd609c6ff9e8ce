// Files of format 2 open in every release. Neither they nor these tests may change.
#include "tests/compatibility/files/format_2.hpp"

#include <gtest/gtest.h>

#include <overland/overland.hpp>

namespace overland::format_2 {
namespace {

const std::filesystem::path stored_world = OVERLAND_FORMAT_FOLDER "/format-2.world";
const std::filesystem::path stored_save = OVERLAND_FORMAT_FOLDER "/format-2.save";

auto layer_of(const Snapshot& snapshot, std::int32_t layer) {
  Rect rect = snapshot.info().bounds;
  rect.layer = layer;
  std::vector<Kind> kinds(static_cast<std::size_t>(rect.width) * rect.height);
  std::vector<std::uint8_t> walls(kinds.size());
  EXPECT_TRUE(snapshot.read_kinds(rect, kinds) && snapshot.read_walls(rect, walls));
  return std::tuple(rect, kinds, walls, *snapshot.seams(rect));
}

void expect_same(const Snapshot& stored, const Snapshot& fresh) {
  for (const int layer : {0, 1}) EXPECT_TRUE(layer_of(stored, layer) == layer_of(fresh, layer)) << layer;
  EXPECT_EQ(stored.info().profiles, fresh.info().profiles);
  EXPECT_EQ(stored.links(), fresh.links());
  EXPECT_EQ(stored.position_of({1, 1, 1})->height, 3.5);
  // A change to the graph that forgets to raise graph_version is caught here.
  const auto faults = verify(stored);
  ASSERT_TRUE(faults) << faults.error().message;
  EXPECT_EQ(*faults, std::vector<std::string>());
}

double cost_between(const World& world, Cell start, Cell goal) {
  Path path;
  Pathfinder(world).find({.start = start, .goal = goal, .algorithm = Algorithm::optimal}, path);
  return path.cost();
}

TEST(Format2, TheWorldOpens) {
  const Result<World> world = World::open(stored_world);
  ASSERT_TRUE(world) << world.error().message;
  expect_same(world->snapshot(), World::create(terrain())->snapshot());
  EXPECT_EQ(cost_between(*world, {-20, 0}, {-19, 0}), 1);
  EXPECT_GT(cost_between(*world, {-20, 6}, {-19, 6}), 10);
  EXPECT_EQ(cost_between(*world, {-1, 3}, {0, 3, 1}), 1.5);
}

TEST(Format2, TheSaveLoadsOnThatWorldAndOnANewBakeOfIt) {
  Result<World> edited = World::create(terrain());
  ASSERT_TRUE(edited->add_profile(format_1::added_profile));
  ASSERT_TRUE(edited->commit(edits()));
  std::array worlds{World::open(stored_world), World::create(terrain())};
  for (Result<World>& world : worlds) {
    ASSERT_TRUE(world) << world.error().message;
    const Result<CommitReport> loaded = world->load(stored_save);
    ASSERT_TRUE(loaded) << loaded.error().message;
    expect_same(world->snapshot(), edited->snapshot());
    EXPECT_GT(cost_between(*world, {-20, 0}, {-19, 0}), 10);
    EXPECT_EQ(cost_between(*world, {-20, 6}, {-19, 6}), 1);
    EXPECT_EQ(cost_between(*world, {7, 0, 1}, {8, 0}), 2);
  }
}

}  // namespace
}  // namespace overland::format_2
