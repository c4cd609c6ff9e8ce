// A world of format 2 that was baked from geometry opens in every release, with its save. None of them may change.
//
// It is a yard of 20 by 10 with a deck at a height of 3 from x = 7 to 13, for an agent that drops and for an "ogre"
// that is too tall to pass beneath. The save takes away the deck east of x = 10, and has a barrel at 3, 3.
#include <gtest/gtest.h>

#include <overland/overland.hpp>

namespace overland::format_2 {
namespace {

TEST(Format2, ALevelOpensWithItsSave) {
  Result<World> world = World::open(OVERLAND_FORMAT_FOLDER "/format-2-level.world");
  ASSERT_TRUE(world) << world.error().message;
  const GeometrySettings settings{.shapes = {{.radius = 0.3, .drop = 4}, {.name = "ogre", .height = 4}},
                                  .user_data = "yard"};
  EXPECT_EQ(world->snapshot().info().geometry, settings);
  Pathfinder finder(*world);
  const ProfileId ogre = world->snapshot().profile("ogre").value();
  const auto stands = [&](Position place, ProfileId profile) {
    return finder.snap(place, {0, 0.1}, profile)->has_value();
  };
  EXPECT_TRUE(stands({12, 5, 3}, ogre) && stands({12, 5, 0}, {}) && stands({3, 3, 0}, {}));
  EXPECT_FALSE(stands({12, 5, 0}, ogre));

  const Result<CommitReport> loaded = world->load(OVERLAND_FORMAT_FOLDER "/format-2-level.save");
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_TRUE(stands({12, 5, 0}, ogre) && stands({8, 5, 3}, ogre));
  EXPECT_FALSE(stands({12, 5, 3}, {}) || stands({8, 5, 0}, ogre) || stands({3, 3, 0}, {}));
  EXPECT_EQ(world->snapshot().obstacle(ObstacleId{1}), (SurfaceObstacle{.base = {3, 3, 0}, .radius = 0.5}));
  WalkPath path;
  ASSERT_EQ(finder.walk({{9, 5, 3}, {12, 5, 0}}, path), PathStatus::found);
  EXPECT_LT(path.length(), 8);
  EXPECT_EQ(*verify(world->snapshot()), std::vector<std::string>());
}

}  // namespace
}  // namespace overland::format_2
