// Questions and edits in the game's units, on several floors.
#include <cmath>

#include "tests/runtime/geometry/level.hpp"

namespace overland::test {
namespace {

Level decked() {
  Level level(24, 12);
  level.add_deck(10, 2);
  return level;
}

TEST(Positions, APositionAtTheEdgeOfAFloorMeansThatFloor) {
  const World world = decked().world();
  Pathfinder finder(world);
  const SurfacePoint upstairs = require(finder.snap({15.95, 6, 3.1})).value();
  EXPECT_NEAR(upstairs.position.height, 3, 0.1);
  EXPECT_NEAR(upstairs.position.x, 15.6, 0.25);
  EXPECT_EQ(require(world.snapshot().cell_at({15.95, 6, 3.1})).layer, upstairs.cell.layer);
  EXPECT_FALSE(require(finder.snap({20, 6, 3})));
  EXPECT_TRUE(require(finder.snap({20, 6, 3}, {0, 3.2})));
  EXPECT_TRUE(world.snapshot().cell_at({20, 6, 300}));
  EXPECT_TRUE(fails_with(finder.snap({NAN, 0}), ErrorCode::invalid_argument));
}

TEST(Positions, RaysClimbRampsAndStopAtEdgesAndMovesSlideAlongThem) {
  const World world = decked().world();
  Pathfinder finder(world);
  const SurfaceRay up = require(finder.cast_ray({2, 3}, {14, 3})).value();
  EXPECT_TRUE(up.clear);
  EXPECT_NEAR(up.end.position.height, 3, 0.1);
  const SurfaceRay off = require(finder.cast_ray({12, 5, 3}, {22, 6})).value();
  EXPECT_FALSE(off.clear);
  EXPECT_EQ(off.normal, (Vec2{-1, 0}));
  EXPECT_NEAR(off.end.position.x, 15.6, 0.25);
  const Position slid = require(finder.slide({15, 4, 3}, {17, 6})).value().position;
  EXPECT_NEAR(slid.x, 15.6, 0.25);
  EXPECT_NEAR(slid.y, 6, 0.05);
  EXPECT_NEAR(slid.height, 3, 0.1);
}

TEST(Positions, RandomPlacesAreOnEveryFloorThatCanBeReached) {
  Level level = decked();
  level.blocks.push_back({{17, 2, 5.8}, {23, 8, 6}});
  const World world = level.world();
  Pathfinder finder(world);
  int upstairs = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Position place = require(finder.random_position({14, 6}, 7, seed)).value().position;
    ASSERT_LE(std::hypot(place.x - 14, place.y - 6), 7);
    ASSERT_LT(place.height, 3.2);
    upstairs += place.height > 2.8 ? 1 : 0;
  }
  EXPECT_TRUE(upstairs > 5 && upstairs < 40) << upstairs;
}

TEST(Positions, AnObstacleActsOnTheFloorThatItMeetsAndMovesAndIsSaved) {
  World world = decked().world();
  SurfaceObstacle crate{.base = {13, 5, 3}, .height = 1, .half_size = {1, 0.2}, .facing = {0, 1}};
  const ObstacleId id = commit(world, [&](Edits& edits) { edits.place(crate); }).obstacles.at(0);
  EXPECT_FALSE(ground_at(world, {13.4, 5.8, 3}));
  EXPECT_TRUE(ground_at(world, {14, 5, 3}));
  EXPECT_TRUE(ground_at(world, {13, 5, 0}));
  const WalkPath beneath = walk_in(world, {{11, 6}, {15, 6}});
  crate.base = {13, 6, 0};
  commit(world, [&](Edits& edits) { edits.move(id, crate); });
  EXPECT_FALSE(require(Pathfinder(world).still_walkable(beneath)));

  World loaded = decked().world();
  require(loaded.load_from_memory(require(world.save_to_memory())));
  EXPECT_EQ(loaded.snapshot().obstacle(id), crate);
  EXPECT_TRUE(ground_at(loaded, {13, 5, 3}));
  EXPECT_FALSE(ground_at(loaded, {13, 6, 0}));
  commit(loaded, [&](Edits& edits) { edits.remove(id); });
  EXPECT_TRUE(require(Pathfinder(loaded).still_walkable(beneath)));
}

TEST(Positions, ALadderIsPlacedByItsEndsAndAnAgentLearnsWhereItLeads) {
  World world = decked().world();
  EXPECT_FALSE(world.commit(batch([](Edits& edits) { edits.connect({{20, 6, 3}, {20, 6}}); })));
  commit(world, [](Edits& edits) { edits.connect({.from = {17, 6}, .to = {15.9, 6, 3}, .tag = 9}); });
  const WalkPath path = walk_in(world, {{20, 6}, {14, 6, 3}});
  EXPECT_EQ(path.links().size(), 1);
  EXPECT_LT(path.length(), 9);

  Crowd crowd = require(Crowd::create(world, {.schedule = Schedule::lockstep, .wait_at_links = true}));
  const AgentId id = require(crowd.add_at({.position = {20, 6}}));
  require(crowd.set_surface_speed(id, 4));
  require(crowd.go_to_position(id, {14, 6, 3}));
  require(crowd.update(1.5));
  const SurfaceAgent agent = require(crowd.surface_agent(id));
  EXPECT_EQ(agent.tag, 9);
  EXPECT_NEAR(agent.link_end.height, 3, 0.1);
}

TEST(Positions, AGroupMarchesUpARampAndAZoneShutsOnlyItsOwnFloor) {
  const World world = decked().world();
  Overlay overlay = require(Overlay::create(world));
  require(overlay.add({.solid = SurfaceObstacle{.base = {13, 5, 0}, .half_size = {2.5, 2.5}}, .blocked = true}));
  require(overlay.update());
  EXPECT_FALSE(require(Pathfinder(overlay).snap({13, 5, 0}, {0, 0.5})));

  Crowd crowd = require(Crowd::create(world, {.schedule = Schedule::lockstep, .squeeze = false}));
  std::vector<AgentId> group;
  for (const double x : {20.0, 21.0, 22.0})
    for (const double y : {8.0, 9.0})
      group.push_back(require(crowd.add_at({.position = {x, y}, .speed = 3, .overlay = &overlay})));
  const AgentId chaser = require(crowd.add_at({.position = {1, 10}, .speed = 3}));
  require(crowd.order_group_at(group, {.position = {13, 5, 3}}, {.shape = Formation::Shape::box}));
  require(crowd.order_at(chaser, {.quarry = group[0], .range = 2}));
  for (int tick = 0; tick < 400; ++tick) require(crowd.update(0.1));
  group.push_back(chaser);
  for (const AgentId id : group) {
    const SurfaceAgent agent = require(crowd.surface_agent(id));
    EXPECT_EQ(agent.state, AgentState::arrived);
    EXPECT_NEAR(agent.position.height, 3, id == chaser ? 1 : 0.1);
    EXPECT_LT(std::hypot(agent.position.x - 13, agent.position.y - 5), id == chaser ? 5 : 2);
  }
}

TEST(Positions, AFocusLoadsEveryFloor) {
  const Folder folder;
  require(bake_geometry(decked().source(), folder / "a"));
  World world = require(World::open(folder / "a", alone(4'000'000)));
  require(world.add_focus_around({12, 6}, 30));
  world.wait_idle();
  const Cell start = ground_at(decked().world(), {14, 6, 0}).value().cell;
  const Cell goal = ground_at(decked().world(), {14, 6, 3}).value().cell;
  EXPECT_EQ(path_in(world.snapshot(), {.start = start, .goal = goal, .wait = false}).status(), PathStatus::found);
}

TEST(Positions, AddedTerrainTakesHeights) {
  World world = decked().world();
  const std::vector<Kind> kinds(4, 1);
  const std::vector<float> heights{3.25, 3.5, 3.75, 4};
  commit(world, [&](Edits& edits) { edits.add_terrain({200, 0, 2, 2}, kinds, heights); });
  EXPECT_EQ(require(world.snapshot().position_of({201, 1})).height, 4);
  EXPECT_NEAR(ground_at(world, {50.25, 0.25, 3.6}).value().position.height, 3.625, 1e-6);
}

}  // namespace
}  // namespace overland::test
