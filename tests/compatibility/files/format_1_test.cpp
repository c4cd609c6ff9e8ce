// Files of format 1 open in every release. Neither they nor these tests may change.
#include "tests/compatibility/files/format_1.hpp"

#include <gtest/gtest.h>

#include <overland/overland.hpp>

namespace overland::format_1 {
namespace {

const std::filesystem::path folder = OVERLAND_FORMAT_FOLDER;

std::vector<Kind> all_kinds(const Snapshot& snapshot) {
  std::vector<Kind> all;
  for (Rect rect = snapshot.info().bounds; rect.layer < snapshot.info().layers; ++rect.layer) {
    std::vector<Kind> kinds(static_cast<std::size_t>(rect.width) * rect.height);
    EXPECT_TRUE(snapshot.read_kinds(rect, kinds));
    all.insert(all.end(), kinds.begin(), kinds.end());
  }
  return all;
}

void expect_alike(const Snapshot& stored, const Snapshot& fresh) {
  EXPECT_EQ(stored.info().bounds, fresh.info().bounds);
  EXPECT_EQ(stored.info().moves, fresh.info().moves);
  EXPECT_EQ(stored.info().kinds, fresh.info().kinds);
  EXPECT_EQ(stored.info().profiles, fresh.info().profiles);
  EXPECT_EQ(stored.links(), fresh.links());
  EXPECT_TRUE(all_kinds(stored) == all_kinds(fresh));
  EXPECT_EQ(*stored.position_of({1, 1, 1}), (Position{100.375, -50.375, 3.5}));
  // A change to the graph that forgets to raise graph_version is caught here.
  const auto faults = verify(stored);
  ASSERT_TRUE(faults) << faults.error().message;
  EXPECT_EQ(*faults, std::vector<std::string>());
}

double cost_across(const World& world) {
  Path path;
  Pathfinder(world).find({.start = {10, 5}, .goal = {30, 5}, .algorithm = Algorithm::optimal}, path);
  return path.cost();
}

TEST(Format1, TheWorldOpens) {
  const Result<World> world = World::open(folder / "format-1.world");
  ASSERT_TRUE(world) << world.error().message;
  expect_alike(world->snapshot(), World::create(terrain())->snapshot());
  EXPECT_EQ(cost_across(*world), 20);
}

TEST(Format1, TheSaveLoadsOnThatWorldAndOnANewBakeOfIt) {
  Result<World> edited = World::create(terrain());
  ASSERT_TRUE(edited->add_profile(added_profile));
  ASSERT_TRUE(edited->commit(edits()));
  std::array worlds{World::open(folder / "format-1.world"), World::create(terrain())};
  for (Result<World>& world : worlds) {
    ASSERT_TRUE(world) << world.error().message;
    const Result<CommitReport> loaded = world->load(folder / "format-1.save");
    ASSERT_TRUE(loaded) << loaded.error().message;
    expect_alike(world->snapshot(), edited->snapshot());
    EXPECT_NEAR(cost_across(*world), 28.28427, 1e-4);

    Edits open_the_door;
    open_the_door.remove(ObstacleId{1});
    ASSERT_TRUE(world->commit(open_the_door));
    EXPECT_EQ(cost_across(*world), 20);
  }
}

}  // namespace
}  // namespace overland::format_1
