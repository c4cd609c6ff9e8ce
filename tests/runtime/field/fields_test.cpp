// Fields against the oracle: fresh, lazy, after edits, and short of memory.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"

namespace overland::test {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

Field field_to(const World& world, std::span<const Cell> goals, const FieldOptions& options = {}) {
  std::vector<FieldSource> sources;
  for (const Cell goal : goals) sources.push_back({goal});
  return require(Field::create(world, sources, options));
}

// By `Grid::index_of`.
std::vector<float> costs_of(Field& field, const Grid& grid) {
  std::vector<float> costs(grid.kinds.size());
  const std::size_t per_layer = costs.size() / grid.layers;
  for (Rect rect = grid.area; rect.layer < grid.layers; ++rect.layer)
    require(field.read_costs(rect, std::span(costs).subspan(rect.layer * per_layer, per_layer)));
  return costs;
}

// The oracle measures from its sources, so the way to them is the way out along reversed links.
std::vector<double> least_costs_to(Grid grid, std::span<const Cell> goals) {
  for (Link& link : grid.links) std::swap(link.from, link.to);
  return Oracle(grid).distances(goals);
}

// Costs are in twelfths. Rounding is worst for a diagonal between cells of cost 1 and 2.
void expect_near(std::span<const float> costs, std::span<const double> least, const Grid& grid) {
  const double share = 0.022;
  const double slack = static_cast<double>(grid.links.size()) / 12 + 1e-3;
  for (std::size_t index = 0; index < costs.size(); ++index) {
    const bool near = least[index] == no_path ? costs[index] == unreached
                                              : std::abs(costs[index] - least[index]) <= share * least[index] + slack;
    ASSERT_TRUE(near) << grid.cell_at(index) << ": " << costs[index] << ", not " << least[index] << '\n' << grid.text();
  }
}

// Follows the flow to its end, and has the oracle price the way.
double cost_of_following(Field& field, const Oracle& oracle, Cell at) {
  double cost = 0;
  for (Flow flow = require(field.at(at)); flow.next != at; at = flow.next, flow = require(field.at(at))) {
    const double paid = oracle.move_cost(at, flow.next, flow.link, flow.tag);
    EXPECT_NE(paid, no_path) << at << " to " << flow.next;
    cost += paid;
  }
  return require(field.at(at)).reached && require(field.at(at)).cost == 0 ? cost : no_path;
}

Grid varied_grid(Random& random, int seed, int side) {
  Grid grid = random_grid(random, side, 1 + static_cast<int>(seed % 4 == 3));
  if (seed % 2 == 1) furnish(random, grid);
  return grid;
}

TEST(Field, AgreesWithTheOracleAndLeadsToAGoalAtNearlyTheLeastCost) {
  for (const int seed : seeds(60)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Grid grid = varied_grid(random, seed, 150);
    const World world = world_of(grid);
    const Oracle oracle(grid);
    std::vector<Cell> goals(1 + seed % 3);
    for (Cell& goal : goals) goal = random.open_cell_in(grid);
    const std::vector<double> least = least_costs_to(grid, goals);
    Field field = field_to(world, goals);
    for (int walk = 0; walk < 4; ++walk) {
      const Cell start = random.cell_in(grid);
      const double cost = cost_of_following(field, oracle, start);
      ASSERT_EQ(cost == no_path, least[grid.index_of(start)] == no_path) << start;
      EXPECT_LE(cost, least[grid.index_of(start)] * 1.005 + static_cast<double>(grid.links.size()) / 12) << start;
    }
    expect_near(costs_of(field, grid), least, grid);
    Field outward = field_to(world, goals, {.outward = true});
    expect_near(costs_of(outward, grid), oracle.distances(goals), grid);
  }
}

void edit_or_cut_in_two(Random& random, World& world, Grid& grid) {
  if (random.percent(70)) return edit_at_random(random, grid, world);
  Rect rect = random.rect_in(grid, 40);
  if (random.percent(40)) rect = {rect.x, grid.area.y, 1, grid.area.height, rect.layer};
  fill_both(world, grid, rect, static_cast<Kind>(random.percent(50) ? 0 : random.between(1, 3)));
}

TEST(Field, EqualsAFreshOneAfterEditsWhetherPartlyBuiltRangedOrShortOfMemory) {
  for (const int seed : seeds(60)) {
    SCOPED_TRACE(seed);
    Random random(seed + 100);
    Grid grid = varied_grid(random, seed, 140);
    World world = world_of(grid);
    const std::array goals{random.open_cell_in(grid), random.cell_in(grid)};
    FieldOptions options;
    if (seed % 5 == 0) options.range = 90;
    if (seed % 3 == 0) options.memory_limit = 100'000 + 64 * (grid.links.size() + 6 * grid.seams.size());
    Field field = field_to(world, goals, options);
    for (int round = 0; round < 8; ++round) {
      require(field.build({.work = static_cast<std::uint64_t>(random.between(0, 3)) * 300}));
      edit_or_cut_in_two(random, world, grid);
      if (round % 3 == 0) continue;
      Field fresh = field_to(world, goals, {.range = options.range});
      const Cell cell = random.cell_in(grid);
      ASSERT_EQ(require(field.at(cell)).cost, require(fresh.at(cell)).cost) << cell;
      ASSERT_EQ(require(field.at(cell)).next, require(fresh.at(cell)).next) << cell;
      if (round % 3 == 2) continue;
      ASSERT_TRUE(costs_of(field, grid) == costs_of(fresh, grid)) << "round " << round;
      EXPECT_LE(field.stats().bytes, options.memory_limit);
    }
    if (seed % 5 != 0) expect_near(costs_of(field, grid), least_costs_to(grid, goals), grid);
  }
}

TEST(Field, BuildsOnlyWhatIsReadAndMendsOnlyWhatChanges) {
  Grid grid = town(640, 640);
  grid.fill({630, 630, 3, 3}, 0);
  grid.set({631, 631}, 1);
  World world = world_of(grid);
  Field field = field_to(world, std::array{Cell{2, 2}});
  EXPECT_NEAR(require(field.at({42, 2})).cost, 40, 1e-9);
  EXPECT_FALSE(require(field.at({631, 631})).reached);
  EXPECT_LT(field.stats().chunks, 30U);

  EXPECT_FALSE(require(field.build({.work = 500})));
  EXPECT_TRUE(require(field.build()));
  const std::uint64_t sweeps = field.stats().sweeps;
  EXPECT_GE(sweeps, 400U);
  fill_both(world, grid, {110, 110, 2, 2}, 1);
  EXPECT_TRUE(require(field.build()));
  EXPECT_LE(field.stats().sweeps - sweeps, 20U);
}

TEST(Field, WorksInAStreamedWorldAndRefusesWhatItsMemoryCannotHold) {
  const Grid grid = town(900, 700);
  World world = world_of(grid, {.memory_budget = 1 << 20, .threads = {.count = 1}});
  require(world.evict());
  const std::array goals{Cell{2, 2}};
  Field field = field_to(world, goals, {.memory_limit = 700'000});
  expect_near(costs_of(field, grid), least_costs_to(grid, goals), grid);
  EXPECT_LE(field.stats().bytes, 700'000U);
  EXPECT_GT(world.stats().page_loads, 0U);

  Field small = field_to(world, goals, {.memory_limit = 70'000});
  EXPECT_EQ(small.at({899, 699}).error().code, ErrorCode::over_budget);
  EXPECT_NEAR(require(small.at({2, 50})).cost, 48, 1e-9);
}

TEST(Field, HonoursRangeStartingCostsProfilesAndNewSources) {
  Grid grid = draw("a..........b/............/.....#......");
  grid.profiles.push_back({.name = "wide", .size = 2});
  const World world = world_of(grid);
  const std::array sources{FieldSource{{0, 0}, 0}, FieldSource{{11, 0}, 4}};
  Field field = require(Field::create(world, sources, {.range = 6}));
  std::array<float, 13> row{};
  require(field.read_costs({-1, 0, 13, 1}, row));
  EXPECT_EQ(row, (std::array<float, 13>{unreached, 0, 1, 2, 3, 4, 5, 6, unreached, unreached, 6, 5, 4}));
  require(field.set_sources(std::span(sources).last(1)));
  EXPECT_FALSE(require(field.at({0, 0})).reached);
  EXPECT_EQ(require(field.at({10, 0})).next, (Cell{11, 0}));

  Field wide = field_to(world, std::array{Cell{0, 0}}, {.walker = {ProfileId{1}}});
  EXPECT_TRUE(require(wide.at({4, 0})).reached);
  EXPECT_FALSE(require(wide.at({4, 1})).reached);
}

TEST(Field, GrowsWithTheWorldAtFarCoordinates) {
  constexpr std::int32_t far = -coordinate_limit;
  World world = world_of(Grid({far, far, 10, 1}, 1));
  Field field = field_to(world, std::array{Cell{far, far}});
  EXPECT_FALSE(require(field.at({far + 209, far})).reached);
  EXPECT_TRUE(require(field.build()));
  Edits edits;
  edits.add_terrain({far + 10, far, 200, 1}, std::vector<Kind>(200, 1));
  require(world.commit(edits));
  EXPECT_EQ(require(field.at({far + 209, far})).cost, 209);
}

TEST(Field, RefusesBadInput) {
  const World world = world_of(draw(ring));
  for (const FieldSource source : {FieldSource{{}, -1}, FieldSource{{}, NAN}, FieldSource{{0, 0, 256}}})
    EXPECT_FALSE(Field::create(world, {&source, 1}));
  EXPECT_FALSE(Field::create(world, {}, {.range = NAN}));
  EXPECT_FALSE(Field::create(world, {}, {.walker = {ProfileId{5}}}));
  Field empty = require(Field::create(world, {}));
  std::array<float, 4> costs{};
  EXPECT_FALSE(empty.read_costs({0, 0, 3, 1}, costs));
  EXPECT_FALSE(empty.read_costs({0, 0, -2, -2}, costs));
  EXPECT_TRUE(empty.read_costs({INT32_MAX, INT32_MAX, 2, 2}, costs));
  EXPECT_FALSE(require(empty.at({INT32_MIN, 0, -1})).reached);
}

TEST(Influence, AddsUpAndGoesAroundWalls) {
  const World world = world_of(draw("a#b../.#.../....."));
  const std::array sources{Influence{{0, 0}, 8, 8}, Influence{{4, 0}, -4, 2}};
  std::array<float, 5> row{};
  require(read_influence(world.snapshot(), sources, {0, 0, 5, 1}, row));
  const std::array<float, 5> expected{8, 0, 2, 1.586F - 2, 1.172F - 4};
  for (std::size_t x = 0; x < row.size(); ++x) EXPECT_NEAR(row[x], expected[x], 0.01) << x;
  EXPECT_FALSE(read_influence(world.snapshot(), std::array{Influence{.range = 0}}, {0, 0, 5, 1}, row));
}

TEST(Field, EqualsAFreshOneAfterItsSourcesChange) {
  for (const int seed : seeds(40)) {
    SCOPED_TRACE(seed);
    Random random(seed + 300);
    Grid grid = varied_grid(random, seed, 140);
    World world = world_of(grid);
    std::vector<FieldSource> sources(3, {random.open_cell_in(grid)});
    const FieldOptions options{.range = seed % 5 == 0 ? 90.0 : no_path, .outward = seed % 3 == 0};
    Field field = require(Field::create(world, sources, options));
    for (int round = 0; round < 8; ++round) {
      require(field.build({.work = static_cast<std::uint64_t>(random.between(0, 3)) * 300}));
      FieldSource& changed = sources[random.between(0, 2)];
      if (random.percent(70)) changed.cell = random.cell_in(grid);
      changed.cost = 10.0 * random.between(0, 3);
      require(field.set_sources(sources));
      if (random.percent(30)) edit_at_random(random, grid, world);
      if (round % 3 == 0) continue;
      Field fresh = require(Field::create(world, sources, options));
      ASSERT_TRUE(costs_of(field, grid) == costs_of(fresh, grid)) << round;
    }
  }
}

TEST(Field, MovingOneOfManySourcesSolvesOnlyTheChunksNearIt) {
  const World world = world_of(Grid({0, 0, 1024, 1024}, 1));
  std::vector<FieldSource> sources;
  for (int index = 0; index < 64; ++index) sources.push_back({{64 + index % 8 * 128, 64 + index / 8 * 128}});
  Field field = require(Field::create(world, sources));
  require(field.build());
  const std::uint64_t whole = field.stats().sweeps;
  sources[27].cell.x += 5;
  require(field.set_sources(sources));
  require(field.build());
  EXPECT_EQ(require(field.at(sources[27].cell)).cost, 0);
  EXPECT_LT(field.stats().sweeps - whole, whole / 10);
}

}  // namespace
}  // namespace overland::test
