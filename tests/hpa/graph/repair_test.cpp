// A repaired graph equals a fresh bake, page for page.
#include "hpa/graph/repair.hpp"

#include <gtest/gtest.h>

#include "chunks/terrain/moves.hpp"
#include "tests/hpa/baked_grid.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_grid.hpp"

namespace overland::detail {
namespace {

using test::Grid;

void repair_and_compare(BakedGrid& baked, const Grid& grid, const Profile& profile, std::vector<Rect> changed) {
  const Rect old_bounds = baked.spec.bounds;
  baked.put_terrain(grid);
  Repairer().repair(baked, JobPool({.count = 1}), baked.spec, {old_bounds, 1, changed, {}});
  const BakedGrid fresh(grid, profile);
  ASSERT_EQ(baked.pages.size(), fresh.pages.size());
  for (const auto& [key, page] : fresh.pages) {
    ASSERT_TRUE(baked.pages.contains(key) && *baked.pages.at(key) == *page)
        << "type " << static_cast<int>(key.type) << ", level " << number(key.level) << " at " << key.x << "," << key.y;
  }
}

TEST(Repair, EqualsAFreshBakeWhereBordersAreThinned) {
  for (int seed = 0; seed < 6; ++seed) {
    test::Random random(seed);
    Grid grid = test::random_grid(random, test::all_styles[seed], {-600, -130, 1200, 260});
    grid.moves = test::all_moves[seed % 3];
    const Profile profile{.size = seed == 1 ? 3 : 1, .wall_distance = seed == 2 ? 1.5 : 0};
    BakedGrid baked(grid, profile);
    for (int edit = 0; edit < 8; ++edit) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", edit " << edit);
      Rect rect = random.rect_in(grid, edit % 2 == 0 ? 3 : 90);
      if (edit % 3 == 0) rect.x = random.between(-3, 1);
      grid.fill(rect, static_cast<Kind>(random.between(0, 1) * random.between(1, 3)));
      ASSERT_NO_FATAL_FAILURE(repair_and_compare(baked, grid, profile, {rect}));
    }
  }
}

TEST(Repair, AddsAndRemovesLevelsAsTheWorldGrowsAndShrinks) {
  BakedGrid baked(Grid({0, 0, 100, 40}, 1));
  for (const int width : {5000, 1100, 90, 1025, 1024}) {
    SCOPED_TRACE(width);
    const int old_width = baked.spec.bounds.width;
    const Rect changed{std::min(width, old_width), 0, std::abs(width - old_width), 40};
    ASSERT_NO_FATAL_FAILURE(repair_and_compare(baked, Grid({0, 0, width, 40}, 1), {}, {changed}));
  }
}

TEST(Build, GroundFollowsSizeAndWallDistance) {
  for (int seed = 0; seed < 16; ++seed) {
    test::Random random(seed);
    Grid grid = test::random_grid(random, test::Style::weighted, {-70, -50, 141, 99});
    grid.profiles = {{.name = "large", .size = 1 + seed % 8, .wall_distance = random.between(0, 16) / 2.0}};
    const test::Oracle oracle(grid, ProfileId{1});
    const BakedGrid baked(grid, grid.profiles[0]);
    PageView view(baked);
    for (std::size_t index = 0; index < grid.kinds.size(); ++index) {
      const Cell cell = grid.cell_at(index);
      ASSERT_EQ((Grounds{view, {}, grid.moves}.cost(cell)), oracle.cost_at(cell)) << "seed " << seed << " at " << cell;
    }
  }
}

}  // namespace
}  // namespace overland::detail
