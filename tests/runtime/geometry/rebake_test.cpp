// Ground that is baked again at run time is that of a fresh bake, and what stands on it keeps to it.
#include <cmath>

#include "tests/runtime/geometry/level.hpp"

namespace overland::test {
namespace {

void add_something(Random& random, Level& level, const WorldBox& area) {
  const double x = area.low.x + 6 + random.between(0, 400) / 100.0;
  const double y = area.low.y + random.between(0, 400) / 100.0;
  if (random.percent(60)) return level.add_deck(x, y);
  level.blocks.push_back(
      {{x - 5, y, 0}, {x + random.between(-4, 6), y + random.between(1, 6), random.between(2, 40) / 10.0}});
}

void expect_same_walks(Random& random, const World& world, const World& fresh, const WorldBox& area) {
  const auto any_place = [&] {
    return Position{area.low.x + random.between(-300, 1900) / 100.0, area.low.y + random.between(-300, 1300) / 100.0,
                    3.0 * random.between(0, 1)};
  };
  for (int probe = 0; probe < 40; ++probe) {
    const WalkQuery query{.start = any_place(), .goal = any_place(), .extents = {0, 1.4}};
    const WalkPath ours = walk_in(world, query);
    const WalkPath theirs = walk_in(fresh, query);
    ASSERT_EQ(ours.status(), theirs.status()) << probe;
    ASSERT_NEAR(ours.length(), theirs.length(), 0.15 * theirs.length() + 0.5) << probe;
    if (ours.status() != PathStatus::found) continue;
    ASSERT_NEAR(ours.waypoints().back().height, theirs.waypoints().back().height, 0.2) << probe;
  }
}

TEST(Rebake, GivesTheWalksOfAFreshBakeAndIsSaved) {
  const Folder folder;
  for (const int seed : seeds(6)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Level level(84, 24);
    if (seed % 2 == 0) level.settings.shapes[0] = {.drop = 3.5, .jump = 2};
    const auto any_area = [&] {
      const Position low{random.between(4400, 6400) / 100.0, random.between(100, 1200) / 100.0};
      return WorldBox{low, {low.x + 16, low.y + 10}};
    };
    for (int thing = 0; thing < 3; ++thing) add_something(random, level, any_area());
    require(bake_geometry(level.source(), folder / "a"));
    World world = require(World::open(folder / "a", alone(seed % 3 == 0 ? 2'000'000 : 0)));
    const Level before = level;
    for (int round = 0; round < 3; ++round) {
      const WorldBox area = any_area();
      add_something(random, level, area);
      level.rebake_in(world, area);
      ASSERT_NO_FATAL_FAILURE(expect_same_walks(random, world, level.world(), area));
    }
    ASSERT_EQ(faults_in(world), no_faults);
    World loaded = require(World::open(folder / "a", alone()));
    require(loaded.load_from_memory(require(world.save_to_memory())));
    ASSERT_NO_FATAL_FAILURE(expect_same_walks(random, loaded, level.world(), any_area()));
    before.rebake_in(loaded, {{40, 0}, {84, 24}});
    ASSERT_NO_FATAL_FAILURE(expect_same_walks(random, loaded, before.world(), any_area()));
  }
}

TEST(Rebake, GrowsAWorldAndBrokenGeometryChangesNothing) {
  World world = Level(10, 10).world();
  Level wider(40, 10);
  wider.add_deck(30, 2);
  Geometry broken = wider.geometry();
  const std::array<float, 9> vertices{0, 0, 0, NAN, 0, 1, 1, 0, 0};
  EXPECT_FALSE(broken.add({.vertices = vertices}));
  EXPECT_FALSE(world.commit(batch([&](Edits& edits) { rebake(edits, {{10, 0}, {40, 10}}, std::move(broken)); })));
  EXPECT_EQ(world.snapshot().version(), 0);
  wider.rebake_in(world, {{10, 0}, {40, 10}});
  EXPECT_TRUE(joins(world, {2, 2}, {33, 6, 3}));
}

TEST(Rebake, AnEndlessWorldStartsEmptyAndGrowsPieceByPiece) {
  World world =
      require(World::create({.placement = {.cell_size = 0.25}, .geometry = GeometrySettings{}}, alone(4'000'000)));
  Level level(200, 12);
  level.add_deck(38, 2);
  for (const double x : {0, 20, 40, 60}) level.rebake_in(world, {{x, 0}, {x + 20, 12}});
  EXPECT_TRUE(joins(world, {78, 9}, {42, 6, 3}) && joins(world, {1, 1}, {42, 6, 3}));
  EXPECT_FALSE(ground_at(world, {81, 6}));
}

TEST(Rebake, AgentsKeepToTheirFloorsOrFall) {
  Level level(30, 12);
  level.add_deck(10, 2);
  level.add_deck(23, 2);
  World world = level.world();
  Crowd crowd = require(Crowd::create(world, {.schedule = Schedule::lockstep}));
  const std::array<Position, 4> starts{{{13, 6, 3}, {26, 6, 3}, {26, 6, 0}, {2, 10, 0}}};
  std::vector<AgentId> ids;
  for (const Position start : starts) ids.push_back(require(crowd.add_at({.position = start, .speed = 3})));
  require(crowd.go_to_position(ids[3], {27, 4, 3}));
  require(crowd.update(0.1));

  level.blocks.erase(level.blocks.begin() + 1, level.blocks.begin() + 3);
  level.blocks.push_back({{20, 0, -5}, {30, 12, -4}});
  level.rebake_in(world, level.bounds);
  std::vector<SurfaceAgent> agents;
  for (int frame = 0; frame < 150; ++frame) {
    require(crowd.update(0.1));
    require(crowd.read_surface_agents(agents));
    ASSERT_TRUE(ground_at(world, agents[3].position)) << frame;
    ASSERT_LE(std::hypot(agents[3].velocity.x, agents[3].velocity.y), 3.001);
  }
  const std::array<Position, 4> ends{{{13, 6, 0}, {26, 6, 3}, {26, 6, 0}, {27, 4, 3}}};
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const Position at = agents[index].position;
    EXPECT_LT(std::hypot(at.x - ends[index].x, at.y - ends[index].y, at.height - ends[index].height), 0.3) << index;
    EXPECT_NEAR(agents[index].radius, 0.4, 1e-6);
  }
  EXPECT_TRUE(fails_with(crowd.place_at(ids[0], {13, 6, 3}), ErrorCode::invalid_argument, "no walkable place"));
}

TEST(Rebake, AnAgentThatIsBuiltOverStepsAsideAndOneOnRaisedGroundIsLifted) {
  Level level(40, 20);
  World world = level.world();
  Crowd crowd = require(Crowd::create(world));
  const AgentId housed = require(crowd.add_at({.position = {5, 10}}));
  const AgentId raised = require(crowd.add_at({.position = {30, 10}}));
  level.blocks.push_back({{1, 6, 0}, {9, 14, 3}});
  level.blocks.push_back({{20, 0, 0}, {40, 20, 1.5}});
  level.rebake_in(world, level.bounds);
  require(crowd.update(0.1));
  EXPECT_NEAR(require(crowd.surface_agent(housed)).position.height, 0, 0.1);
  EXPECT_NEAR(require(crowd.surface_agent(raised)).position.height, 1.5, 0.1);
}

}  // namespace
}  // namespace overland::test
