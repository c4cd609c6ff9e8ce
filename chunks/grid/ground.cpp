// What the cells of one chunk cost one profile.
#include "chunks/grid/ground.hpp"

#include <algorithm>
#include <bit>

namespace overland::detail {
namespace {

// Swaps the off-diagonal quarters of ever smaller squares.
BitGrid transposed(BitGrid grid) {
  std::uint32_t low_halves = 0xFFFF;
  for (int half = chunk_side / 2; half > 0; half /= 2, low_halves ^= low_halves << half) {
    for (int square = 0; square < chunk_side; square += 2 * half) {
      for (int y = square; y < square + half; ++y) {
        const std::uint32_t differing = (grid[y] >> half ^ grid[y + half]) & low_halves;
        grid[y] ^= differing << half;
        grid[y + half] ^= differing;
      }
    }
  }
  return grid;
}

// The 2 by 2 squares with exactly one cell blocked.
int count_corners(const BitGrid& open) {
  int corners = 0;
  for (int y = 0; y < chunk_last; ++y) {
    const std::uint32_t both = open[y] & open[y + 1];
    const std::uint32_t one = open[y] ^ open[y + 1];
    const std::uint32_t found = (both & one >> 1) | (one & both >> 1);
    if (found != 0) corners += std::popcount(found);
  }
  return corners;
}

// A bit for each of eight costs that is not zero.
std::uint32_t open_bits(const std::uint8_t* costs) {
  std::uint64_t bytes = 0;
  for (int i = 0; i < 8; ++i) bytes |= std::uint64_t{costs[i]} << (8 * i);
  constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
  const std::uint64_t tops = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
  return static_cast<std::uint32_t>(tops * 0x0002040810204081 >> 56);
}

// Grows the seeds to the whole of the runs of `open` that they lie in.
std::uint32_t fill_runs(std::uint32_t seeds, std::uint32_t open) {
  std::uint32_t filled = seeds | (((open + seeds) ^ open) & open);  // the carry runs to the top of each
  for (int reach = 1; reach < chunk_side; reach *= 2) {
    filled |= filled >> reach & open;
    open &= open >> reach;
  }
  return filled;
}

}  // namespace

Ground uniform_ground(const BitGrid& open, std::uint8_t cost) {
  Ground ground;
  if (open == BitGrid{}) return ground;
  ground.range = {cost, cost};
  ground.all_open = std::ranges::all_of(open, [](std::uint32_t row) { return row == ~std::uint32_t{0}; });
  ground.rows = open;
  ground.columns = ground.all_open ? open : transposed(open);
  ground.corners = static_cast<std::uint16_t>(count_corners(open));
  return ground;
}

Ground ground_of(std::span<const std::uint8_t, chunk_cells> costs) {
  std::uint8_t least_less_one = 0xFF;  // a blocked cell wraps to the top
  std::uint8_t most = 0;
  for (const std::uint8_t cost : costs) {
    least_less_one = std::min(least_less_one, static_cast<std::uint8_t>(cost - 1));
    most = std::max(most, cost);
  }
  BitGrid open{};
  for (int y = 0; y < chunk_side; ++y)
    for (int x = 0; x < chunk_side; x += 8) open[y] |= open_bits(&costs[Spot{x, y}.index()]) << x;

  Ground ground = uniform_ground(open, most);
  ground.range.least = static_cast<std::uint8_t>(least_less_one + 1);
  if (!ground.range.uniform()) ground.costs.assign(costs.begin(), costs.end());
  return ground;
}

BitGrid flood(const Ground& ground, Spot from) {
  if (ground.all_open) return ground.rows;
  BitGrid reached{};
  reached[from.y] = fill_runs(std::uint32_t{1} << from.x, ground.rows[from.y]);
  for (std::uint32_t grown_rows = std::uint32_t{1} << from.y; grown_rows != 0;) {
    const int y = std::countr_zero(grown_rows);
    grown_rows &= grown_rows - 1;
    for (const int next : {y - 1, y + 1}) {
      if (next < 0 || next > chunk_last) continue;
      const std::uint32_t fresh = reached[y] & ground.rows[next] & ~reached[next];
      if (fresh == 0) continue;
      reached[next] |= fresh == ground.rows[next] ? fresh : fill_runs(fresh, ground.rows[next]);
      grown_rows |= std::uint32_t{1} << next;
    }
  }
  return reached;
}

}  // namespace overland::detail
