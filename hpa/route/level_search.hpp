// A* over one level of the abstract graph. It expands whole squares, so that each step is a few vector operations.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "hpa/route/expansion.hpp"
#include "hpa/search/open_list.hpp"
#include "hpa/search/search_context.hpp"

namespace overland::detail {

// One square that a route crosses.
struct Hop {
  static constexpr std::uint32_t inside = ~std::uint32_t{0};  // for an end of the route, which is at no entrance
  ClusterCoord square;
  std::uint32_t entry = inside;
  std::uint32_t exit = inside;
};

// An end of a search: the square that holds it, and its cost to each entrance there.
template <class Cost>
struct Terminal {
  ClusterCoord square;
  std::vector<Cost> costs;
};

// What draws a search towards its goal: the distance over open ground, at these prices. All zero for a flood.
struct Guide {
  Point goal;
  std::uint32_t along = 0;   // for each cell of the longer axis, in sixteenths of a tick
  std::uint32_t across = 0;  // and of the shorter
};

enum class Outcome : std::uint8_t { paused, done, too_wide, too_intricate };

// Scratch for one thread. Under a budget it holds only a few pages, so any call with a view may trim it.
template <class Cost>
class LevelSearch {
 public:
  // Begins to set up a search that may go anywhere on the level, or only into the squares allowed.
  void reset(Sheet sheet, Level level, bool confined);
  void allow(ClusterCoord square) { add(square.x, square.y); }
  // The terminals must outlive the search. `known` is the cost of a way that uses no entrance, if there is one.
  // With no goal it floods. It gives up as too wide once it has met more than `square_limit` squares.
  void start(const Terminal<Cost>& from, const Terminal<Cost>* to, const Guide& guide, Ticks known,
             std::size_t square_limit);
  // Goes on until the best way is known, and every way that is at most `slack` dearer. It may be called again with
  // more.
  Outcome run(SearchContext& context, Ticks slack);

  // The cost of the best way to the goal; `unreached` or more if there is none.
  [[nodiscard]] Ticks best() const { return best_; }
  void trace(PageView& view, std::vector<Hop>& hops);
  // After a flood: the way to one entrance of a square.
  void trace(PageView& view, ClusterCoord square, std::uint32_t exit, std::vector<Hop>& hops);
  // Calls visit(square, costs) for each square expanded, with the cost to each of its entrances.
  void for_each_square(const auto& visit) const {
    for (const Block& block : blocks_)
      if (block.graph != nullptr)
        visit(ClusterCoord{block.x, block.y, level_}, std::span(&costs_[block.costs], block.side_starts[4]));
  }
  // After a flood: the cost to each entrance of an allowed square, or null if it was not reached.
  [[nodiscard]] const Cost* costs_in(ClusterCoord square);

 private:
  static constexpr std::uint32_t unknown = ~std::uint32_t{0};
  static constexpr std::uint32_t absent = unknown - 1;

  // Vectors read a whole square's worth around each offer, so `costs_` has a margin at each end. The first offers
  // nothing.
  static constexpr std::uint32_t nothing = matrix_node_limit;
  static constexpr std::uint32_t margin = 2 * matrix_node_limit + matrix_padding;

  // Its costs are three arrays in `costs_`, `stride` apart: leaving, entering and estimates.
  struct Block {
    std::int32_t x;
    std::int32_t y;
    std::array<std::uint32_t, 4> neighbours{unknown, unknown, unknown, unknown};
    std::array<std::uint32_t, 4> offers{nothing, nothing, nothing, nothing};  // in costs_: the neighbours' entrances
    const EntranceGraph* graph = nullptr;                                     // until it is first expanded
    std::uint64_t held_at = 0;  // `graph` is good while the view's count of releases is this
    std::array<std::uint32_t, 5> side_starts{};
    Ticks key = never;  // in the open list
    std::uint32_t costs = margin;
    std::uint32_t stride = 0;
  };

  std::uint32_t add(std::int32_t x, std::int32_t y);
  std::uint32_t neighbour(std::uint32_t block, Side side);
  const EntranceGraph& hold(PageView& view, Block& block);
  bool open(SearchContext& context, Block& block);
  void estimate(const Block& block);
  void plant(const Block& block, Expanded<Cost>& result);
  void offer(std::uint32_t block, const Expanded<Cost>& result);
  bool expand(SearchContext& context, std::uint32_t block);
  void trace_from(PageView& view, Block* block, std::uint32_t exit, std::vector<Hop>& hops);
  std::pair<Block*, std::uint32_t> across(const Block& block, std::uint32_t entrance);

  Sheet sheet_;
  Level level_ = Level::chunk;
  bool confined_ = false;
  const Terminal<Cost>* from_ = nullptr;
  const Terminal<Cost>* to_ = nullptr;
  Guide guide_;
  std::size_t square_limit_ = 0;
  std::uint32_t start_block_ = 0;
  std::uint32_t goal_block_ = absent;
  Ticks best_ = never;
  std::uint32_t best_entry_ = Hop::inside;

  FlatMap<Point, std::uint32_t> index_;
  std::vector<Block> blocks_;
  std::vector<Cost> costs_ = std::vector<Cost>(2 * margin, unreached<Cost>);
  std::size_t costs_used_ = 0;
  OpenList open_;
};

}  // namespace overland::detail
