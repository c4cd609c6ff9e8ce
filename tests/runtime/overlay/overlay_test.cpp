// An overlay must answer as the oracle does on a grid with its zones painted in, and leave the world as it was.
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

struct Painting {
  Zone zone;
  std::vector<std::uint8_t> extras;

  [[nodiscard]] Zone whole() const {
    Zone copy = zone;
    copy.extras = extras;
    return copy;
  }
};
using Paintings = std::map<ZoneId, Painting>;

Painting random_painting(Random& random, const Grid& grid) {
  Painting painting{{.extra = static_cast<std::uint8_t>(random.between(1, random.percent(20) ? 255 : 9)),
                     .blocked = random.percent(35)},
                    {}};
  Rect box = random.rect_in(grid, 45);
  box.x -= random.between(0, 9);
  if (random.percent(40)) {
    painting.zone.centre = {box.x + 0.3, box.y + 0.9};
    painting.zone.radius = 0.77 + box.width / 3.0;
    painting.zone.layer = box.layer;
    return painting;
  }
  painting.zone.box = box;
  if (random.percent(40)) painting.extras.resize(static_cast<std::size_t>(box.width) * box.height);
  for (std::uint8_t& extra : painting.extras) extra = random.percent(20) ? random.between(1, 30) : 0;
  return painting;
}

Grid painted(Grid grid, const Paintings& paintings) {
  for (std::size_t index = 0; index < grid.kinds.size(); ++index) {
    const Cell cell = grid.cell_at(index);
    for (const auto& [id, painting] : paintings) {
      const Zone& zone = painting.zone;
      const bool in_disc = zone.radius > 0 && cell.layer == zone.layer &&
                           std::hypot(cell.x + 0.5 - zone.centre.x, cell.y + 0.5 - zone.centre.y) <= zone.radius;
      if (grid.kinds[index] == 0 || !(in_disc || zone.box.contains(cell))) continue;
      const int extra = painting.extras.empty()
                            ? zone.extra
                            : painting.extras[(cell.y - zone.box.y) * zone.box.width + cell.x - zone.box.x];
      grid.kinds[index] = zone.blocked && extra != 0 ? 0 : std::min(grid.kinds[index] + extra, 255);
    }
  }
  return grid;
}

void repaint(Random& random, const Grid& grid, Overlay& overlay, Paintings& paintings) {
  for (auto kept = paintings.begin(); kept != paintings.end();) {
    auto& [id, painting] = *kept;
    if (random.percent(20)) {
      require(overlay.remove(id));
      kept = paintings.erase(kept);
      continue;
    }
    if (random.percent(30)) painting = random_painting(random, grid);
    if (!painting.extras.empty()) painting.extras[random.between(0, static_cast<int>(painting.extras.size()) - 1)] ^= 4;
    require(overlay.change(id, painting.whole()));
    ++kept;
  }
  for (int count = random.between(1, 5); count > 0; --count) {
    const Painting painting = random_painting(random, grid);
    paintings[require(overlay.add(painting.whole()))] = painting;
  }
}

void expect_answers(Random& random, Pathfinder finder, const Grid& grid) {
  const auto profile = static_cast<ProfileId>(random.between(0, 2));
  const Oracle oracle(grid, profile);
  const Cell start = random.open_cell_in(grid);
  const std::vector<double> least = oracle.distances(start);
  Path path;
  for (int count = 0; count < 25; ++count) {
    const bool is_exact = count % 5 == 0;
    const Query query{start, random.open_cell_in(grid), profile, is_exact ? Algorithm::optimal : Algorithm::hierarchy};
    const double best = least[grid.index_of(query.goal)];
    ASSERT_EQ(require(finder.reachable(start, query.goal, {profile})), best != no_path) << start << query.goal;
    ASSERT_EQ(finder.find(query, path) == PathStatus::found, best != no_path) << start << query.goal;
    if (best == no_path) continue;
    ASSERT_EQ(oracle.fault(path, start, query.goal), "");
    ASSERT_LE(path.cost(), best * (is_exact ? 1.000001 : 1.25) + 1e-6);
  }
}

TEST(Overlay, AgreesWithThePaintedGridAsZonesAndTheWorldChange) {
  for (const int seed : seeds(14)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = seed % 7 == 0 ? random_grid(random, Style::rooms, {-540, -20, 1100, 50}, 2)
                              : random_grid(random, 170, random.between(1, 2));
    grid.profiles = {{.name = "large", .size = 3}, {.name = "shy", .wall_distance = 2}};
    if (seed % 2 == 0) furnish(random, grid);
    World world = world_of(grid, alone(seed % 3 == 1 ? 4'000'000 : 0));
    Overlay overlay = require(Overlay::create(world));
    Paintings paintings;
    for (int round = 0; round < 4; ++round) {
      repaint(random, grid, overlay, paintings);
      while (!require(overlay.update({.work = round % 2 == 0 ? 0U : 1U}))) edit_at_random(random, grid, world);
      edit_at_random(random, grid, world);
      ASSERT_NO_FATAL_FAILURE(expect_answers(random, Pathfinder(overlay), painted(grid, paintings)));
    }
    EXPECT_EQ(require(verify(overlay.snapshot())), no_faults);
    ASSERT_NO_FATAL_FAILURE(expect_answers(random, Pathfinder(world), grid));
    require(overlay.clear());
    require(overlay.update());
    ASSERT_NO_FATAL_FAILURE(expect_answers(random, Pathfinder(overlay), grid));
  }
}

TEST(Overlay, ASnapshotKeepsItsZonesAndAPathLearnsOfNewOnes) {
  const Grid grid = draw(ring_drawing);
  const World world = world_of(grid);
  Overlay overlay = require(Overlay::create(world));
  const Query query{grid.start(), grid.goal()};
  const Snapshot before = overlay.snapshot();
  const Path straight = path_in(before, query);
  require(overlay.add({.box = {5, 0, 1, 1}, .blocked = true}));
  EXPECT_EQ(path_in(overlay.snapshot(), query).cost(), 11);
  require(overlay.update());
  EXPECT_EQ(path_in(overlay.snapshot(), query).cost(), 15);
  EXPECT_EQ(path_in(before, query).cost(), 11);
  EXPECT_TRUE(before.still_valid(straight).valid);
  EXPECT_FALSE(overlay.snapshot().still_valid(straight).valid);
  EXPECT_TRUE(world.still_valid(straight).valid);
}

TEST(Overlay, HoldsOnGroundAndForProfilesThatComeLater) {
  World world = world_of(Grid({0, 0, 20, 4}, 1));
  Overlay overlay = require(Overlay::create(world));
  require(overlay.add({.box = {200, -5, 2, 20}, .extra = 10}));
  require(overlay.update());
  const std::vector<Kind> open(std::size_t{300} * 4, 1);
  commit(world, [&](Edits& edits) { edits.add_terrain({20, 0, 300, 4}, open); });
  EXPECT_EQ(path_in(overlay.snapshot(), {{0, 0}, {300, 0}}).cost(), 320);
  const ProfileId large = require(world.add_profile({.name = "large", .size = 2}));
  EXPECT_EQ(path_in(overlay.snapshot(), {{0, 0}, {300, 0}, large}).cost(), 320);
  require(world.load_from_memory(require(world_of(Grid({0, 0, 20, 4}, 1)).save_to_memory())));
  EXPECT_EQ(path_in(overlay.snapshot(), {{0, 0}, {19, 0}}).cost(), 19);
  EXPECT_EQ(require(verify(overlay.snapshot())), no_faults);
}

TEST(Overlay, ServesFieldsAndFollowersAndOutlivesItsHandle) {
  const Grid grid = draw(ring_drawing);
  const World world = world_of(grid);
  std::optional<Overlay> overlay = require(Overlay::create(world));
  Field field = require(Field::create(*overlay, std::array{FieldSource{grid.goal()}}));
  Requests requests(*overlay);
  Follower follower(requests);
  follower.go_to(grid.goal());
  EXPECT_EQ(require(field.at(grid.start())).cost, 11);
  EXPECT_EQ(require(follower.update(grid.start())).next, (Cell{1, 0}));
  require(overlay->add({.box = {3, 0, 3, 1}, .extra = 50}));
  require(overlay->update());
  overlay.reset();
  EXPECT_EQ(require(field.at(grid.start())).cost, 15);
  EXPECT_EQ(require(follower.update(grid.start())).next, (Cell{0, 1}));
}

TEST(Overlay, RefusesBadZonesAndProfilesThatItDoesNotServe) {
  Grid grid = draw(ring_drawing);
  grid.profiles = {{.name = "other"}};
  const World world = world_of(grid);
  Overlay overlay = require(Overlay::create(world, {.profiles = 1}));
  const std::array<std::uint8_t, 3> three{};
  for (const Zone& zone :
       {Zone{.box = {0, 0, 1, 1}, .radius = 1}, Zone{.box = {0, 0, -1, 1}}, Zone{.centre = {NAN, 0}, .radius = 1},
        Zone{.radius = INFINITY}, Zone{.box = {0, 0, 2, 2}, .extras = three}})
    EXPECT_FALSE(overlay.add(zone));
  EXPECT_TRUE(fails_with(overlay.remove(ZoneId{7}), ErrorCode::invalid_argument, "no zone 7"));
  EXPECT_EQ(path_in(overlay.snapshot(), {grid.start(), grid.goal(), ProfileId{1}}).status(), PathStatus::failed);
  EXPECT_EQ(path_in(overlay.snapshot(), {grid.start(), grid.goal()}).status(), PathStatus::found);
}

}  // namespace
}  // namespace overland::test
