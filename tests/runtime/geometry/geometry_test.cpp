// Geometry becomes the ground that its agents can walk on, and broken geometry is refused.
#include <cmath>
#include <set>

#include "tests/runtime/geometry/level.hpp"

namespace overland::test {
namespace {

TEST(Geometry, ADoorTwoCellsWiderThanTheAgentIsOpenAtAnyOffsetAndOneNarrowerIsShut) {
  for (const double radius : {0.0, 0.25, 0.4, 0.6}) {
    for (double y = 3; y < 3.25; y += 0.05) {
      const auto passes = [&](double width) {
        Level level(8, 8);
        level.settings.shapes[0].radius = radius;
        level.blocks.push_back({{3.9, 0, 0}, {4.1, y, 5}});
        level.blocks.push_back({{3.9, y + width, 0}, {4.1, 8, 5}});
        return joins(level.world(), {2, 2}, {6, 6});
      };
      EXPECT_TRUE(passes(2 * radius + 0.5)) << radius << ' ' << y;
      EXPECT_FALSE(passes(std::max(2 * radius - 0.25, 0.0))) << radius << ' ' << y;
    }
  }
}

TEST(Geometry, ThereIsNoFloorInsideASolidButThereIsBeneathARoof) {
  Level level(20, 10);
  level.blocks.push_back({{2, 2, -0.5}, {8, 8, 6}});
  level.blocks.push_back({{12, 2, 5}, {18, 8, 6}});
  const World world = level.world();
  EXPECT_FALSE(ground_at(world, {5, 5, 0}));
  for (const Position place : {Position{5, 5, 6}, {15, 5, 0}, {15, 5, 6}}) EXPECT_TRUE(ground_at(world, place));
}

TEST(Geometry, TheTopSurfaceGivesTheKindAndVolumesOverruleIt) {
  const std::array<Vec2, 3> outline{{{14, 1}, {19, 1}, {14, 9}}};
  for (const bool reversed : {false, true}) {
    Level level(20, 10);
    level.blocks.push_back({{1, 1, -0.5}, {5, 9, 0.02}, 7});
    level.blocks.push_back({{6, 1, -0.5}, {9, 9, 0.02}, 0});
    level.blocks.push_back({{10, 1, -0.5}, {13, 9, -0.02}, 0});
    if (reversed) std::ranges::reverse(level.blocks);
    level.volumes = {{outline, -1, 1, 4}, {outline, 2, 3, 5}};
    const World world = level.world();
    EXPECT_EQ(kind_at(world, ground_at(world, {3, 5}).value().cell), 7);
    EXPECT_FALSE(ground_at(world, {7.5, 5}));
    EXPECT_EQ(kind_at(world, ground_at(world, {11.5, 5}).value().cell), 1);
    EXPECT_EQ(kind_at(world, ground_at(world, {15, 3}).value().cell), 4);
    EXPECT_EQ(kind_at(world, ground_at(world, {18, 8}).value().cell), 1);
  }
}

TEST(Geometry, OneBakeServesEachAgentByItsOwnMeasures) {
  const std::vector<AgentShape> shapes{{},
                                       {.name = "wide", .radius = 1},
                                       {.name = "tall", .height = 3},
                                       {.name = "wheeled", .step = 0.15},
                                       {.name = "weak", .slope = 20}};
  const std::vector<std::vector<Block>> hindrances{{},
                                                   {{{7, 0, 0}, {8, 2.25, 5}}, {{7, 3.75, 0}, {8, 6, 5}}},
                                                   {{{7, 0, 2.5}, {8, 6, 4}}},
                                                   {{{7, 0, 0}, {16, 6, 0.3}}},
                                                   {{{6, 0, -1}, {10, 6, 0}, 1, 2}, {{10, 0, -1}, {16, 6, 2}}}};
  for (int hindered = 0; hindered < 5; ++hindered) {
    Level level(16, 6);
    level.settings.shapes = shapes;
    level.blocks.insert(level.blocks.end(), hindrances[hindered].begin(), hindrances[hindered].end());
    const World world = level.world();
    for (int shape = 0; shape < 5; ++shape) {
      const int profile = static_cast<int>(world.snapshot().profile(shapes[shape].name).value());
      EXPECT_EQ(joins(world, {3, 3}, {13, 3, hindered == 4 ? 2.0 : 0.0}, profile), shape == 0 || shape != hindered)
          << shapes[shape].name << " with hindrance " << hindered;
    }
  }
}

TEST(Geometry, DropsGoOneWayAndJumpsCrossOnlyGapsThatAreNarrowEnough) {
  const auto tags = [](const WalkPath& path) {
    std::vector<std::uint64_t> all;
    for (const LinkUse& use : path.links()) all.push_back(use.tag);
    return all;
  };
  Level level(20, 6);
  level.blocks = {{{0, 0, -1}, {5, 6, 2}}, {{5, 0, -1}, {10, 6, 0}}, {{11.5, 0, -1}, {20, 6, 0}}};
  EXPECT_TRUE(level.world().snapshot().links().empty());
  level.settings.shapes[0] = {.drop = 2.5, .jump = 2};
  const World world = level.world();
  EXPECT_EQ(tags(walk_in(world, {{2, 3, 2}, {16, 3}})), (std::vector{drop_link_tag, jump_link_tag}));
  EXPECT_EQ(tags(walk_in(world, {{16, 3}, {8, 3}})), std::vector{jump_link_tag});
  EXPECT_FALSE(joins(world, {8, 3}, {2, 3, 2}));
  level.settings.shapes[0] = {.drop = 1.5, .jump = 1};
  EXPECT_TRUE(level.world().snapshot().links().empty());
}

TEST(Geometry, HeightsFollowAHeightfieldAcrossTilesAndSoDoesAWalkThatAsks) {
  const auto hill = [](double x, double y) { return 3 * std::sin(x / 9) + 2 * std::cos(y / 7); };
  std::vector<float> heights;
  for (int row = 0; row <= 20; ++row)
    for (int column = 0; column <= 150; ++column) heights.push_back(static_cast<float>(hill(column - 70, row - 10)));
  const GeometrySource source{.bounds = {{-70, -10}, {80, 10}}, .read = [&](const WorldBox&, Geometry& tile) {
                                return tile.add(Heightfield{.origin = {-70, -10}, .columns = 151, .heights = heights});
                              }};
  const World world = require(World::create(require(voxelize(source))));
  Random random(1);
  for (int probe = 0; probe < 200; ++probe) {
    const double x = random.between(-6800, 7800) / 100.0;
    const double y = random.between(-800, 800) / 100.0;
    ASSERT_NEAR(ground_at(world, {x, y, hill(x, y)}).value().position.height, hill(x, y), 0.12);
  }
  WalkQuery query{{-66, -7, hill(-66, -7)}, {75, 8, hill(75, 8)}};
  EXPECT_EQ(walk_in(world, query).waypoints().size(), 2);
  query.ground_error = 0.25;
  const WalkPath path = walk_in(world, query);
  EXPECT_LT(path.waypoints().size(), 40);
  for (std::size_t index = 1; index < path.waypoints().size(); ++index) {
    const Position a = path.waypoints()[index - 1];
    const Position b = path.waypoints()[index];
    for (double t = 0; t < 1; t += 0.05)
      ASSERT_NEAR(std::lerp(a.height, b.height, t), hill(std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t)), 0.25);
  }
}

TEST(Geometry, AnUpdateBakesOnlyTheTilesThatChangedAndGivesTheBytesOfAFullBake) {
  const Folder folder;
  Level level(190, 20);
  level.settings.shapes[0].drop = 4;
  for (const double x : {20, 62, 150}) level.add_deck(x, 5);
  EXPECT_EQ(require(bake_geometry(level.source(), folder / "a")).tiles_baked, 3);
  EXPECT_EQ(require(bake_geometry(level.source(), folder / "a", {.update = true})).tiles_baked, 0);
  level.add_deck(100, 9);
  EXPECT_EQ(require(bake_geometry(level.source(), folder / "a", {.update = true})).tiles_baked, 1);
  require(bake_geometry(level.source(), folder / "b", {.threads = {.count = 1}}));
  EXPECT_TRUE(bytes_in(folder / "a") == bytes_in(folder / "b"));
  EXPECT_EQ(faults_in(require(World::open(folder / "a"))), no_faults);
}

TEST(Geometry, BrokenInputNamesItsTileAndWritesNothing) {
  const Folder folder;
  const auto outcome = [&](std::vector<float> vertices, std::vector<std::uint32_t> indices = {}) {
    GeometrySource source = Level(100, 10).source();
    source.read = [&, sound = source.read](const WorldBox& area, Geometry& tile) {
      if (area.low.x > 50) static_cast<void>(tile.add({.vertices = vertices, .indices = indices}));
      return sound(area, tile);
    };
    const Result<GeometryReport> report = bake_geometry(source, folder / "a");
    return report ? "accepted" : report.error().message;
  };
  for (const std::string& message :
       {outcome({70, 0, 0, 70, NAN, 1, 71, 0, 0}), outcome({70, 0, 0, 70, 0, 1, 3e38F, 0, 0}),
        outcome({70, 0, 0, 70, 0, 1, 71, 0, 0}, {0, 1, 3}), outcome({}, {0, 1, 2}), outcome({70, 0, 0, 70})})
    EXPECT_NE(message.find("tile"), std::string::npos) << message;
  const auto cancel = [](std::string_view, std::uint64_t, std::uint64_t) { return false; };
  EXPECT_TRUE(
      fails_with(bake_geometry(Level(100, 10).source(), folder / "a", {.progress = cancel}), ErrorCode::cancelled));
  Level tower(4, 4);
  for (int floor = 1; floor <= 256; ++floor) tower.blocks.push_back({{0, 0, 3.0 * floor}, {4, 4, 3.0 * floor + 0.2}});
  EXPECT_TRUE(fails_with(bake_geometry(tower.source(), folder / "a"), ErrorCode::over_limit, "floors"));
  EXPECT_EQ(folder.files(), 0);
}

TEST(Geometry, ABakeThatLeavesAlmostNothingWarnsWithTheCause) {
  const auto warnings = [](const Level& level) {
    GeometryReport report;
    require(voxelize(level.source(), {}, &report));
    return report.warnings;
  };
  Level level(6, 6);
  EXPECT_TRUE(warnings(level).empty());
  level.settings.shapes[0].radius = 4;
  EXPECT_NE(warnings(level).at(0).find("radius"), std::string::npos);
}

}  // namespace
}  // namespace overland::test
