// Sets of the cells of one chunk.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "chunks/grid/geometry.hpp"

namespace overland::detail {

// One bit for each cell of a chunk: bit x of word y.
using BitGrid = std::array<std::uint32_t, chunk_side>;
constexpr bool has(const BitGrid& grid, Spot spot) { return (grid[spot.y] >> spot.x & 1) != 0; }

constexpr void insert(BitGrid& grid, Spot spot) { grid[spot.y] |= std::uint32_t{1} << spot.x; }

// The bits from `first` to `last` that a row has.
constexpr std::uint32_t bits_between(std::int64_t first, std::int64_t last) {
  first = std::max<std::int64_t>(first, 0);
  last = std::min<std::int64_t>(last, chunk_last);
  return first > last ? 0 : (~std::uint32_t{0} << first) & (~std::uint32_t{0} >> (chunk_last - last));
}

constexpr BitGrid both(BitGrid a, const BitGrid& b) {
  for (int y = 0; y < chunk_side; ++y) a[y] &= b[y];
  return a;
}

constexpr BitGrid either(BitGrid a, const BitGrid& b) {
  for (int y = 0; y < chunk_side; ++y) a[y] |= b[y];
  return a;
}

constexpr BitGrid without(BitGrid a, const BitGrid& b) {
  for (int y = 0; y < chunk_side; ++y) a[y] &= ~b[y];
  return a;
}

// Swaps the off-diagonal quarters of ever smaller squares.
constexpr BitGrid transposed(BitGrid grid) {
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

constexpr std::optional<Spot> first_spot(const BitGrid& cells) {
  for (int y = 0; y < chunk_side; ++y)
    if (cells[y] != 0) return Spot{std::countr_zero(cells[y]), y};
  return std::nullopt;
}

template <class Visit>
void for_each_spot(const BitGrid& cells, const Visit& visit) {
  for (int y = 0; y < chunk_side; ++y)
    for (std::uint32_t row = cells[y]; row != 0; row &= row - 1) visit(Spot{std::countr_zero(row), y});
}

}  // namespace overland::detail
