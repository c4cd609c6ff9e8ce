// A restored crowd goes on exactly as the saved one does.
#include <gtest/gtest.h>

#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

// One peer of a lockstep game. All that it does in a tick follows from the tick's number.
struct Peer {
  explicit Peer(const Grid& drawn, int threads = 1)
      : grid(drawn),
        world(world_of(grid, {.threads = {.count = threads}})),
        overlay(require(Overlay::create(world))),
        threat(require(overlay.add({.radius = 1}))),
        field(require(Field::create(world, {}))) {}

  template <class Use>
  auto with_references(const Use& use) const {
    const std::array<const Field*, 1> fields{&field};
    const std::array<const Overlay*, 1> overlays{&overlay};
    return use(CrowdReferences{fields, overlays});
  }

  void change_the_ground(int tick) {
    Random random(1000 + tick);
    if (tick % 4 == 0) edit_at_random(random, grid, world);
    if (tick % 7 != 0) return;
    require(overlay.change(threat, {.box = random.rect_in(grid, 20), .extra = 5, .blocked = tick % 2 == 0}));
    require(overlay.update());
  }

  void give_orders(int tick) {
    Random random(tick);
    if (tick % 9 == 0) require(field.set_sources(std::array{FieldSource{random.open_cell_in(grid)}}));
    for (int count = tick == 0 ? 60 : 1; count > 0; --count) {
      const Cell cell = random.open_cell_in(grid);
      const int team = random.between(0, 1);
      require(crowd->add({.position = centre_of(cell),
                          .layer = cell.layer,
                          .speed = 1.0 * random.between(0, 9),
                          .follow = {.nearest = random.percent(50)},
                          .traits = {.team = team, .pushable = random.percent(50), .turn_rate = 5.0 * team},
                          .overlay = team == 1 ? &overlay : nullptr}));
    }
    std::vector<Agent> agents;
    require(crowd->read_agents(agents));
    std::vector<AgentId> some;
    for (const Agent& agent : agents)
      if (random.percent(8)) some.push_back(agent.id);
    const Cell goal = random.open_cell_in(grid);
    Order order{.centre = centre_of(goal), .layer = goal.layer, .range = 2.0 * random.between(0, 1)};
    if (random.percent(20)) order.quarry = agents[0].id;
    std::erase(some, order.quarry);
    if (tick % 3 == 0) require(crowd->order_group(some, order, {.shape = static_cast<Formation::Shape>(tick / 3 % 3)}));
    for (const AgentId agent : some) {
      if (tick % 3 == 1) require(crowd->order(agent, order));
      // Those on the overlay are refused.
      if (tick % 6 == 2) static_cast<void>(crowd->follow(agent, field));
    }
    if (tick % 6 == 5 && !some.empty()) require(crowd->remove(some.back()));
  }

  std::uint64_t play(int tick) {
    change_the_ground(tick);
    give_orders(tick);
    require(crowd->update(0.15));
    return crowd->checksum();
  }

  Grid grid;
  World world;
  Overlay overlay;
  ZoneId threat;
  Field field;
  std::optional<Crowd> crowd;
};

TEST(CrowdSaves, APeerThatJoinsLateHasTheSameChecksumEverAfter) {
  for (const int seed : seeds(8)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, all_styles[seed % 6], {-30, -20, 150, 60}, 1 + seed % 2);
    if (seed % 2 == 1) furnish(random, grid);
    const CrowdOptions options{
        .schedule = Schedule::lockstep, .planning = {.work = seed % 3 == 0 ? 300U : 20'000U}, .squeeze = seed % 4 < 2};
    Peer host(grid);
    Peer witness(grid);
    Peer late(grid, 2);
    host.crowd = require(Crowd::create(host.world, options));
    witness.crowd = require(Crowd::create(witness.world, options));
    const int joins = random.between(3, 40);
    for (int tick = 0; tick < joins; ++tick) {
      ASSERT_EQ(host.play(tick), witness.play(tick));
      late.change_the_ground(tick);
    }
    const auto bytes = require(host.with_references([&](const auto& used) { return host.crowd->save(used); }));
    late.crowd =
        require(late.with_references([&](const auto& used) { return Crowd::restore(late.world, bytes, used); }));
    for (int tick = joins; tick < joins + 50; ++tick) {
      const std::uint64_t checksum = witness.play(tick);
      ASSERT_EQ(host.play(tick), checksum) << "saving changed tick " << tick - joins;
      ASSERT_EQ(late.play(tick), checksum) << "at tick " << tick - joins;
    }
  }
}

TEST(CrowdSaves, DamagedBytesOtherWorldsAndMissingReferencesAreRefused) {
  Peer peer(town(60, 40));
  peer.crowd = require(Crowd::create(peer.world, {.schedule = Schedule::lockstep}));
  for (int tick = 0; tick < 6; ++tick) peer.play(tick);
  EXPECT_TRUE(fails_with(peer.crowd->save(), ErrorCode::invalid_argument, "not among the references"));
  const auto bytes = require(peer.with_references([&](const auto& used) { return peer.crowd->save(used); }));
  const auto restore = [&](const World& world, std::span<const std::byte> saved) {
    return peer.with_references([&](const auto& used) { return Crowd::restore(world, saved, used); });
  };
  EXPECT_TRUE(restore(peer.world, bytes));
  EXPECT_TRUE(fails_with(restore(world_of(town(60, 41)), bytes), ErrorCode::wrong_world, "another world"));
  EXPECT_TRUE(fails_with(Crowd::restore(peer.world, bytes), ErrorCode::invalid_argument, "of the references"));
  for (std::size_t at = 0; at < bytes.size(); at += at < 40 ? 1 : 37) {
    std::vector<std::byte> damaged = bytes;
    damaged[at] ^= std::byte{0x10};
    EXPECT_FALSE(restore(peer.world, damaged)) << at;
    EXPECT_FALSE(restore(peer.world, std::span(bytes).first(at))) << at;
  }
}

}  // namespace
}  // namespace overland::test
