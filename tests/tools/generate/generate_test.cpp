// Generated terrain is a function of seed and place, and is connected as promised.
#include "tools/generate/generate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "chunks/base/failure.hpp"

namespace overland::tools {
namespace {

constexpr std::array generators{Generator::random, Generator::maze, Generator::rooms, Generator::continent};

std::vector<Kind> read(const Terrain& terrain, const Rect& rect) {
  std::vector<Kind> kinds(static_cast<std::size_t>(rect.width) * rect.height, 99);
  detail::require(terrain.read(rect, kinds));
  return kinds;
}

struct Census {
  int open = 0;
  int adjacent_pairs = 0;
  int regions = 0;
  int largest = 0;
  int largest_width = 0;
};

// Floods the passable cells by 4-way steps.
Census census_of(const Terrain& terrain) {
  const Rect area = terrain.areas[0];
  std::vector<Kind> open = read(terrain, area);
  std::array<bool, 256> shut{true};
  for (const KindInfo& info : terrain.kinds) shut[info.kind] = info.cost == blocked;
  for (Kind& cell : open) cell = !shut[cell];
  Census census;
  for (int first = 0; first < std::ssize(open); ++first) {
    if (open[first] != 1) continue;
    std::vector<int> found{first};
    open[first] = 2;
    int left = area.width;
    int right = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      const int cell = found[i];
      const int x = cell % area.width;
      left = std::min(left, x);
      right = std::max(right, x);
      for (const int next :
           {x > 0 ? cell - 1 : -1, x + 1 < area.width ? cell + 1 : -1, cell - area.width, cell + area.width}) {
        if (next < 0 || next >= std::ssize(open) || open[next] == 0) continue;
        census.adjacent_pairs += next > cell;
        if (std::exchange(open[next], 2) == 1) found.push_back(next);
      }
    }
    ++census.regions;
    census.open += std::ssize(found);
    if (std::ssize(found) > census.largest) {
      census.largest = std::ssize(found);
      census.largest_width = right - left + 1;
    }
  }
  return census;
}

TEST(Generate, AnyRectangleMatchesTheWhole) {
  std::mt19937 random(7);
  for (const Generator generator : generators) {
    const Terrain terrain = generate_terrain({.generator = generator, .width = 601, .height = 419, .seed = 5});
    const auto whole = read(terrain, terrain.areas[0]);
    for (int trial = 0; trial < 200; ++trial) {
      const Rect rect{static_cast<int>(random() % 550), static_cast<int>(random() % 380),
                      static_cast<int>(1 + random() % 51), static_cast<int>(1 + random() % 39)};
      std::vector<Kind> expected;
      for (int y = rect.y; y < rect.y + rect.height; ++y) {
        std::copy_n(&whole[y * 601 + rect.x], rect.width, std::back_inserter(expected));
      }
      ASSERT_EQ(read(terrain, rect), expected) << static_cast<int>(generator) << " at " << rect.x << "," << rect.y;
    }
  }
}

// Users name terrain by its seed, so it must not change between machines or releases.
TEST(Generate, ASeedAlwaysGivesTheSameCells) {
  const auto checksum = [](Generator generator, std::uint64_t seed) {
    std::uint32_t sum = 2166136261;
    const Terrain terrain = generate_terrain({.generator = generator, .width = 512, .height = 384, .seed = seed});
    for (const Kind kind : read(terrain, terrain.areas[0])) sum = (sum ^ kind) * 16777619;
    return sum;
  };
  const std::array<std::uint32_t, 4> expected{4224423601, 633296057, 990624028, 2074904052};
  for (std::size_t i = 0; i < generators.size(); ++i) {
    EXPECT_EQ(checksum(generators[i], 1), expected[i]);
    EXPECT_NE(checksum(generators[i], 2), expected[i]);
  }
}

TEST(Generate, EverySizeFromOneCellIsFilledAndMazesAreConnected) {
  for (const Generator generator : generators) {
    for (const int width : {1, 2, 3, 16, 47, 48, 1100}) {
      for (const int height : {1, 2, 5, 33, 94}) {
        const Terrain terrain = generate_terrain({.generator = generator, .width = width, .height = height});
        const auto kinds = read(terrain, {0, 0, width, height});
        EXPECT_EQ(std::ranges::count(kinds, 99), 0);
        if (generator != Generator::maze && generator != Generator::rooms) continue;
        EXPECT_EQ(census_of(terrain).regions, 1) << width << "x" << height;
        EXPECT_EQ(kinds.front(), 1);
        EXPECT_EQ(kinds.back(), 1);
      }
    }
  }
}

TEST(Generate, AMazeIsATreeUntilItsDensityFalls) {
  GenerateOptions options{.generator = Generator::maze, .width = 1101, .height = 151};
  const Census perfect = census_of(generate_terrain(options));
  EXPECT_EQ(perfect.regions, 1);
  EXPECT_EQ(perfect.adjacent_pairs, perfect.open - 1);
  options.density = 0.8;
  const Census braided = census_of(generate_terrain(options));
  EXPECT_EQ(braided.regions, 1);
  EXPECT_GT(braided.adjacent_pairs, braided.open);
}

TEST(Generate, RoomsWithEveryNeedlessDoorShutAreConnected) {
  for (const int side : {2, 7, 32}) {
    const GenerateOptions options{Generator::rooms, 300, 211, 3, 1.0, side};
    EXPECT_EQ(census_of(generate_terrain(options)).regions, 1) << side;
  }
}

TEST(Generate, DensityIsTheShareOfBlockedCells) {
  for (const double density : {0.0, 0.3, 1.0}) {
    const auto kinds = read(generate_terrain({Generator::random, 300, 300, 1, density}), {0, 0, 300, 300});
    EXPECT_NEAR(std::ranges::count(kinds, 0) / 90000.0, density, density == 0.3 ? 0.01 : 0);
  }
}

TEST(Generate, AContinentIsOneLandmassWithEveryKindInCoherentAreas) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Terrain terrain = generate_terrain({.seed = seed});
    const Census census = census_of(terrain);
    EXPECT_GT(census.largest, 0.85 * census.open) << seed;
    EXPECT_GT(census.largest_width, 800) << seed;
    EXPECT_GT(census.regions, 1) << seed;
    const auto kinds = read(terrain, terrain.areas[0]);
    for (const KindInfo& info : terrain.kinds) EXPECT_NE(std::ranges::find(kinds, info.kind), kinds.end()) << info.name;
    std::size_t changes = 0;
    for (std::size_t i = 1; i < kinds.size(); ++i) changes += kinds[i] != kinds[i - 1];
    EXPECT_LT(changes, kinds.size() / 15) << seed;
  }
}

TEST(Generate, RefusesOptionsOutOfRange) {
  EXPECT_THROW(generate_terrain({.width = 0}), detail::Failure);
  EXPECT_THROW(generate_terrain({.width = 1'000'000, .height = 1'000'000}), detail::Failure);
  EXPECT_THROW(generate_terrain({.density = 1.5}), detail::Failure);
  EXPECT_THROW(generate_terrain({.generator = Generator::maze, .feature_size = 0}), detail::Failure);
}

}  // namespace
}  // namespace overland::tools
