// Steps, and what they cost. `can_step` in ground.hpp says which are legal.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numbers>

#include <overland/terrain.hpp>

#include "chunks/grid/geometry.hpp"

namespace overland::detail {

// Costs inside the hierarchy, where a straight step on ground of cost 1 is 12 and a diagonal one 17.
using Ticks = std::uint64_t;
inline constexpr std::uint32_t straight_ticks = 12;
inline constexpr std::uint32_t diagonal_ticks = 17;
// "No way", in 32 bits. Two of them still add up without wrapping.
inline constexpr std::uint32_t no_way = std::uint32_t{1} << 30;
inline constexpr Ticks never = Ticks{1} << 62;

// Step lengths for exact searches. Their ratio is the root of 2 to twelve digits.
inline constexpr std::uint64_t fine_straight = 470'832;
inline constexpr std::uint64_t fine_diagonal = 665'857;

struct Step {
  int dx = 0;
  int dy = 0;
  [[nodiscard]] constexpr bool diagonal() const { return dx != 0 && dy != 0; }
  friend constexpr bool operator==(const Step&, const Step&) = default;
};
// The straight ones come first, in the order of Side.
inline constexpr std::array<Step, 8> all_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

// A step's place in `all_steps`.
constexpr std::size_t number(Step step) {
  constexpr std::array<std::uint8_t, 9> numbers{6, 3, 7, 2, 0, 0, 5, 1, 4};
  return numbers[(step.dy + 1) * 3 + step.dx + 1];
}
constexpr Step reversed(Step step) { return {-step.dx, -step.dy}; }
constexpr Point moved(Point point, Step step) { return {point.x + step.dx, point.y + step.dy}; }
constexpr Cell moved(Cell cell, Step step) { return {cell.x + step.dx, cell.y + step.dy, cell.layer}; }

constexpr int sign(std::int64_t value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

constexpr Step step_towards(Point from, Point to) {
  return {sign(std::int64_t{to.x} - from.x), sign(std::int64_t{to.y} - from.y)};
}

// Along a row, column or diagonal.
inline std::int32_t steps_between(Point from, Point to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

// Where the shortest walk over open ground turns, if it takes its diagonal first, or without diagonals its column.
inline Point turn_between(Point from, Point to, Moves moves) {
  if (moves == Moves::four) return {from.x, to.y};
  const std::int32_t slanted = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const Step step = step_towards(from, to);
  return {from.x + step.dx * slanted, from.y + step.dy * slanted};
}

constexpr Step step_towards(Cell from, Cell to) { return step_towards(point_of(from), point_of(to)); }
inline std::int32_t steps_between(Cell from, Cell to) { return steps_between(point_of(from), point_of(to)); }

// A diagonal step goes round a corner, which two straight steps can do in two ways. Each argument says whether one of
// them is open, for one step or for a row of bits. So connectivity is the same under every rule.
template <class Bits>
constexpr Bits allows_diagonal(Moves moves, Bits one_way, Bits other_way) {
  if (moves == Moves::four) return Bits{};
  return static_cast<Bits>(moves == Moves::eight ? one_way & other_way : one_way | other_way);
}

// What a step on ground of cost 1 counts for. The straight one is even.
struct StepLengths {
  std::uint32_t straight = straight_ticks;
  std::uint32_t diagonal = diagonal_ticks;

  // `cost_sum` is the costs of the step's two cells, added.
  [[nodiscard]] constexpr std::uint32_t of(bool is_diagonal, std::uint32_t cost_sum) const {
    return is_diagonal ? (cost_sum * diagonal + 1) / 2 : cost_sum * (straight / 2);
  }
  [[nodiscard]] constexpr bool are_ticks() const { return straight == straight_ticks; }
};

constexpr std::uint32_t step_ticks(bool diagonal, std::uint32_t cost_sum) {
  return StepLengths{}.of(diagonal, cost_sum);
}

// The length of the shortest walk over open ground, given the lengths of the two kinds of step.
constexpr std::uint64_t open_distance(Moves moves, std::int64_t dx, std::int64_t dy, std::uint64_t straight,
                                      std::uint64_t diagonal) {
  const auto across = static_cast<std::uint64_t>(dx < 0 ? -dx : dx);
  const auto down = static_cast<std::uint64_t>(dy < 0 ? -dy : dy);
  const std::uint64_t extra = moves == Moves::four ? straight : diagonal - straight;
  return std::max(across, down) * straight + std::min(across, down) * extra;
}

// Between two spots, points or cells, at a cost of 1.
constexpr Ticks open_ticks(Moves moves, const auto& from, const auto& to) {
  return open_distance(moves, std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y, straight_ticks, diagonal_ticks);
}

// The true cost of a walk, kept in integers so that the order of adding does not matter.
struct WalkCost {
  std::uint64_t straight = 0;  // the cost sums of its straight steps, added
  std::uint64_t diagonal = 0;

  constexpr void add(bool is_diagonal, std::uint64_t cost_sum) { (is_diagonal ? diagonal : straight) += cost_sum; }
  constexpr void add(const WalkCost& other) {
    straight += other.straight;
    diagonal += other.diagonal;
  }
  [[nodiscard]] constexpr double value() const {
    return (static_cast<double>(straight) + std::numbers::sqrt2 * static_cast<double>(diagonal)) / 2;
  }
};

}  // namespace overland::detail
