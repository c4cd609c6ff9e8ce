// Models a grid as one of Boost.Graph's incidence graphs, and runs its searches there.
#include "tools/bench/peers/boost_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <cstdlib>
#include <functional>
#include <limits>
#include <numbers>
#include <utility>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

using Vertex = std::uint32_t;
constexpr double infinite = std::numeric_limits<double>::infinity();

struct Edge {
  Vertex from = 0;
  Vertex to = 0;
  bool diagonal = false;
  friend bool operator==(const Edge&, const Edge&) = default;
};

// What each of `all_steps` adds to a vertex, modulo 2^32.
using StepOffsets = std::array<Vertex, detail::all_steps.size()>;

// Visits the steps whose bits are set.
class EdgeIterator : public boost::iterator_facade<EdgeIterator, Edge, boost::forward_traversal_tag, Edge> {
 public:
  EdgeIterator() = default;
  EdgeIterator(const StepOffsets& offsets, Vertex from, unsigned steps)
      : offsets_(&offsets), from_(from), steps_(steps) {}

 private:
  friend class boost::iterator_core_access;
  [[nodiscard]] Edge dereference() const {
    const auto step = static_cast<std::size_t>(std::countr_zero(steps_));
    return {from_, from_ + (*offsets_)[step], detail::all_steps[step].diagonal()};
  }
  void increment() { steps_ &= steps_ - 1; }
  [[nodiscard]] bool equal(const EdgeIterator& other) const { return steps_ == other.steps_; }

  const StepOffsets* offsets_ = nullptr;
  Vertex from_ = 0;
  unsigned steps_ = 0;
};

struct GridGraph {
  using vertex_descriptor = Vertex;
  using edge_descriptor = Edge;
  using out_edge_iterator = EdgeIterator;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  using degree_size_type = std::size_t;

  explicit GridGraph(const CostGrid& cells) : grid(&cells) {
    std::ranges::transform(detail::all_steps, offsets.begin(), [&](detail::Step step) {
      return static_cast<Vertex>(step.dy * cells.bounds.width + step.dx);
    });
  }

  [[nodiscard]] unsigned legal_steps(Vertex vertex) const {
    const auto width = static_cast<Vertex>(grid->bounds.width);
    const Vertex x = vertex % width;
    const std::array<bool, 4> inside{x + 1 < width, vertex + width<grid->costs.size(), x> 0, vertex >= width};
    const auto open = [&](std::size_t step) { return grid->costs[vertex + offsets[step]] != blocked; };
    unsigned steps = 0;
    for (std::size_t side = 0; side < 4; ++side) {
      if (inside[side] && open(side)) steps |= 1U << side;
    }
    // Diagonal step 4 + s lies between sides s and s + 1.
    for (std::size_t side = 0; side < 4; ++side) {
      const std::size_t next = (side + 1) % 4;
      const bool allowed = detail::allows_diagonal(grid->moves, (steps >> side & 1) != 0, (steps >> next & 1) != 0);
      if (allowed && inside[side] && inside[next] && open(4 + side)) steps |= 16U << side;
    }
    return steps;
  }

  const CostGrid* grid;
  StepOffsets offsets{};
};

std::pair<EdgeIterator, EdgeIterator> out_edges(Vertex vertex, const GridGraph& graph) {
  return {{graph.offsets, vertex, graph.legal_steps(vertex)}, {}};
}
// Only Boost's concept checks name it.
[[maybe_unused]] std::size_t out_degree(Vertex vertex, const GridGraph& graph) {
  return static_cast<std::size_t>(std::popcount(graph.legal_steps(vertex)));
}
Vertex source(const Edge& edge, const GridGraph& /*graph*/) { return edge.from; }
Vertex target(const Edge& edge, const GridGraph& /*graph*/) { return edge.to; }

auto weights_of(const CostGrid& grid) {
  return boost::make_function_property_map<Edge>([costs = grid.costs.data()](const Edge& edge) {
    return (costs[edge.from] + costs[edge.to]) * (edge.diagonal ? std::numbers::sqrt2 / 2 : 0.5);
  });
}

// Boost.Graph stops a search early only by an exception.
struct GoalReached {};

struct AstarVisitor : boost::default_astar_visitor {
  AstarVisitor(Vertex goal_vertex, std::vector<Vertex>& discovered) : goal(goal_vertex), touched(&discovered) {}
  void discover_vertex(Vertex vertex, const GridGraph& /*graph*/) const { touched->push_back(vertex); }
  void examine_vertex(Vertex vertex, const GridGraph& /*graph*/) const {
    if (vertex == goal) throw GoalReached{};
  }

  Vertex goal;
  std::vector<Vertex>* touched;
};

}  // namespace

struct BoostSearch::State {
  explicit State(const CostGrid& grid)
      : graph(grid),
        distances(grid.costs.size(), infinite),
        ranks(grid.costs.size()),
        parents(grid.costs.size()),
        colours(grid.costs.size(), boost::white_color) {
    const std::vector<std::uint8_t> costs = distinct_costs(grid);
    if (!costs.empty()) least_cost = costs.front();
  }

  Vertex start_from(Cell start) {
    if (all_touched) {
      std::ranges::fill(distances, infinite);
      std::ranges::fill(colours, boost::white_color);
    }
    for (const Vertex vertex : touched) {
      distances[vertex] = infinite;
      colours[vertex] = boost::white_color;
    }
    touched.clear();
    all_touched = false;
    const auto vertex = static_cast<Vertex>(graph.grid->index_of(start));
    distances[vertex] = 0;
    return vertex;
  }

  GridGraph graph;
  double least_cost = 1;
  std::vector<double> distances;
  std::vector<double> ranks;
  std::vector<Vertex> parents;
  std::vector<boost::default_color_type> colours;
  std::vector<Vertex> touched;
  bool all_touched = false;
};

BoostSearch::BoostSearch(const CostGrid& grid) : state_(std::make_unique<State>(grid)) {}
BoostSearch::~BoostSearch() = default;

std::optional<double> BoostSearch::astar(Cell start, Cell goal, std::vector<Cell>& cells) {
  State& state = *state_;
  const CostGrid& grid = *state.graph.grid;
  const double diagonal_extra = grid.moves == Moves::four ? 1 : std::numbers::sqrt2 - 1;
  // Breaks ties toward the goal, as any tuned A* does, and costs at most this part of the optimum.
  const double scale = state.least_cost * (1 + 1e-9);
  const auto estimate = [&grid, goal, diagonal_extra, scale](Vertex vertex) {
    const Cell cell = grid.cell_at(vertex);
    const int across = std::abs(cell.x - goal.x);
    const int down = std::abs(cell.y - goal.y);
    return scale * (std::max(across, down) + diagonal_extra * std::min(across, down));
  };
  // Without the margin, rounding makes equal costs differ, and closed cells are opened again and again.
  const auto cheaper = [](double a, double b) { return a < b - 1e-10; };

  const Vertex first = state.start_from(start);
  const auto last = static_cast<Vertex>(grid.index_of(goal));
  state.ranks[first] = estimate(first);
  cells.clear();
  try {
    boost::astar_search_no_init(state.graph, first, estimate, AstarVisitor(last, state.touched), state.parents.data(),
                                state.ranks.data(), state.distances.data(), weights_of(grid), state.colours.data(),
                                boost::typed_identity_property_map<Vertex>(), cheaper, std::plus<>(), infinite, 0.0);
  } catch (const GoalReached&) {
    for (Vertex vertex = last; vertex != first; vertex = state.parents[vertex]) cells.push_back(grid.cell_at(vertex));
    cells.push_back(start);
    std::ranges::reverse(cells);
    return state.distances[last];
  }
  return std::nullopt;
}

std::span<const double> BoostSearch::dijkstra(Cell source) {
  State& state = *state_;
  const Vertex first = state.start_from(source);
  state.all_touched = true;
  boost::dijkstra_shortest_paths_no_init(state.graph, &first, &first + 1, state.parents.data(), state.distances.data(),
                                         weights_of(*state.graph.grid), boost::typed_identity_property_map<Vertex>(),
                                         std::less<>(), std::plus<>(), 0.0, boost::default_dijkstra_visitor(),
                                         state.colours.data());
  return state.distances;
}

}  // namespace overland::tools
