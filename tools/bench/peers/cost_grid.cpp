// Reads a world into a plain array, and prices lines across it.
#include "tools/bench/peers/cost_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

// Detour's corners are floats, so they lie only nearly on the grid's lines.
constexpr double edge_tolerance = 1e-3;

std::uint8_t cheapest_around(const CostGrid& grid, Vec2 point) {
  std::uint8_t cheapest = blocked;
  for (const double y : {point.y - edge_tolerance, point.y + edge_tolerance}) {
    for (const double x : {point.x - edge_tolerance, point.x + edge_tolerance}) {
      const std::uint8_t cost =
          grid.cost({static_cast<std::int32_t>(std::floor(x)), static_cast<std::int32_t>(std::floor(y))});
      if (cost != blocked && (cheapest == blocked || cost < cheapest)) cheapest = cost;
    }
  }
  return cheapest;
}

// Appends the fractions of the way at which a coordinate is a whole number.
void add_crossings(double from, double to, std::vector<double>& fractions) {
  const auto first = static_cast<std::int64_t>(std::floor(std::min(from, to))) + 1;
  for (std::int64_t line = first; static_cast<double>(line) < std::max(from, to); ++line) {
    fractions.push_back((static_cast<double>(line) - from) / (to - from));
  }
}

}  // namespace

CostGrid cost_grid_of(const Snapshot& snapshot) {
  CostGrid grid{snapshot.info().bounds, snapshot.info().moves, {}};
  const std::int64_t cells = std::int64_t{grid.bounds.width} * grid.bounds.height;
  if (cells > cost_grid_cell_limit) {
    throw detail::Failure(ErrorCode::over_limit, "the peers take at most " + std::to_string(cost_grid_cell_limit) +
                                                     " cells, and this map has " + std::to_string(cells));
  }
  grid.costs.resize(static_cast<std::size_t>(cells));
  detail::require(snapshot.read_costs(grid.bounds, ProfileId::standard, grid.costs));
  return grid;
}

std::vector<std::uint8_t> distinct_costs(const CostGrid& grid) {
  std::array<bool, 256> seen{};
  for (const std::uint8_t cost : grid.costs) seen[cost] = true;
  std::vector<std::uint8_t> costs;
  for (std::size_t cost = 1; cost < seen.size(); ++cost) {
    if (seen[cost]) costs.push_back(static_cast<std::uint8_t>(cost));
  }
  return costs;
}

LineCost cost_along(const CostGrid& grid, std::span<const Vec2> points) {
  LineCost total;
  std::vector<double> fractions;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 from = points[i - 1];
    const Vec2 to = points[i];
    fractions = {0, 1};
    add_crossings(from.x, to.x, fractions);
    add_crossings(from.y, to.y, fractions);
    std::ranges::sort(fractions);
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    for (std::size_t piece = 1; piece < fractions.size(); ++piece) {
      const double middle = (fractions[piece - 1] + fractions[piece]) / 2;
      const double part = (fractions[piece] - fractions[piece - 1]) * length;
      const std::uint8_t cost =
          cheapest_around(grid, {std::lerp(from.x, to.x, middle), std::lerp(from.y, to.y, middle)});
      if (cost == blocked) total.inside_blocked += part;
      total.cost += part * std::max<int>(cost, 1);
    }
  }
  return total;
}

}  // namespace overland::tools
