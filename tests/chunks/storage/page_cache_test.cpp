// Which pages a list of areas calls for, and which of them stay in memory.
#include "chunks/storage/page_cache.hpp"

#include <gtest/gtest.h>

#include <set>

#include "chunks/base/failure.hpp"
#include "chunks/format/coverage.hpp"
#include "tests/support/random_grid.hpp"

namespace overland::test {
namespace {

using namespace detail;

TEST(Coverage, HasExactlyTheClustersThatOverlapAnArea) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::vector<Rect> areas(random.between(1, 12));
    for (Rect& area : areas) {
      area = {random.between(-1200, 900), random.between(-1200, 900), random.between(1, 700), random.between(1, 700),
              random.between(0, 1)};
    }
    const Coverage coverage(areas);
    for (Level level = Level::page; level <= coverage.top(); level = above(level)) {
      std::set<PageKey> right;
      for (const Rect& area : areas)
        for (std::int64_t index = 0; index < clusters_over(area, level).size(); ++index)
          right.insert(cluster_key(sheet_of(ProfileId::standard, area.layer), clusters_over(area, level).at(index)));
      std::vector<PageKey> listed;
      coverage.for_each(cluster_key({}, {0, 0, level}), [&](const PageKey& key) { listed.push_back(key); });
      ASSERT_TRUE(std::ranges::equal(listed, right)) << seed;
      ASSERT_EQ(coverage.count(level), right.size()) << seed;
      for (int count = 0; count < 300; ++count) {
        const PageKey key = cluster_key(sheet_of(ProfileId::standard, random.between(0, 2)),
                                        cluster_of({random.between(-1400, 1800), random.between(-1400, 1800)}, level));
        ASSERT_EQ(coverage.has(key), right.contains(key)) << seed;
      }
    }
  }
}

class Cache : public testing::Test {
 protected:
  static PagePtr page_of(int kind) {
    TerrainPage page;
    page.kinds[0] = static_cast<Kind>(kind);
    return std::make_shared<const Page>(std::move(page));
  }
  static PageId id(int x) { return {Edition{1}, terrain_key(0, {x, 0})}; }
  void keep(int x) { cache.keep(id(x), page_of(x)); }
  PagePtr fetch(int x, bool wait = true) {
    Fetch how{wait};
    return cache.fetch(id(x), nullptr, how);
  }

  PageCache cache{{.budget = 3 * bytes_of(*page_of(0))}};
};

TEST_F(Cache, SpillsAPageOnceAndReadsItBack) {
  for (int x = 0; x < 10; ++x) keep(x);
  EXPECT_THROW(fetch(0, false), WouldBlock);
  for (int turn = 0; turn < 30; ++turn) EXPECT_TRUE(*fetch(turn % 10) == *page_of(turn % 10));
  EXPECT_EQ(cache.counts().spills, 10U);
  EXPECT_EQ(cache.counts().peak_resident_bytes, cache.budget());
  cache.forget(Edition{1});
  EXPECT_EQ(cache.counts().resident_bytes, 0U);
}

TEST_F(Cache, CountsPagesInUseAgainstTheBudget) {
  for (int x = 0; x < 4; ++x) keep(x);
  std::vector<PagePtr> held{fetch(0), fetch(1), fetch(2)};
  cache.evict();
  EXPECT_THROW(fetch(3), Failure);
  held.pop_back();
  EXPECT_NE(fetch(3), nullptr);
  EXPECT_EQ(fetch(0, false), held[0]);
}

TEST_F(Cache, KeepsAFavouredPageUntilNothingElseCanGo) {
  cache.favour({{0, 0, 1, 1}});
  for (int x = 0; x < 10; ++x) keep(x);
  cache.evict();
  EXPECT_TRUE(cache.holds(id(0)));
  const std::vector<PagePtr> held{fetch(1), fetch(2), fetch(3)};
  EXPECT_FALSE(cache.holds(id(0)));
}

}  // namespace
}  // namespace overland::test
