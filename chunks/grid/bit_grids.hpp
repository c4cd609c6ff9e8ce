// Sets of the cells of one chunk.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "chunks/grid/ground.hpp"

namespace overland::detail {

constexpr Cell cell_at(ChunkCoord chunk, Spot spot, std::int32_t layer) {
  return {chunk.x * chunk_side + spot.x, chunk.y * chunk_side + spot.y, layer};
}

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

constexpr BitGrid without(BitGrid a, const BitGrid& b) {
  for (int y = 0; y < chunk_side; ++y) a[y] &= ~b[y];
  return a;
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

// Splits the passable ones among `cells` by which are connected inside the chunk, and visits each part.
template <class Visit>
void for_each_part(const Ground& ground, BitGrid cells, const Visit& visit) {
  cells = both(cells, ground.rows);
  while (const std::optional<Spot> spot = first_spot(cells)) {
    const BitGrid part = both(flood(ground, *spot), cells);
    visit(part);
    cells = without(cells, part);
  }
}

}  // namespace overland::detail
