// Boost.Graph's A* and Dijkstra on a grid, as an implicit graph that needs no bake.
#pragma once
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tools/bench/peers/cost_grid.hpp"

namespace overland::tools {

// Keeps its arrays between searches, and clears only what a search touched. The grid must outlive it; cells may be
// blocked or made dearer between searches. Every cell given must be passable.
class BoostSearch {
 public:
  explicit BoostSearch(const CostGrid& grid);
  ~BoostSearch();

  // The least cost, or nothing if there is no path. `cells` becomes every cell of the path, from the start.
  std::optional<double> astar(Cell start, Cell goal, std::vector<Cell>& cells);
  // The least cost to each cell, by `CostGrid::index_of`; infinite if it is cut off. Good until the next search.
  std::span<const double> dijkstra(Cell source);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace overland::tools
