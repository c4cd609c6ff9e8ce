// Looks for passable or reachable cells from the top of the hierarchy down, skipping clusters that hold none.
#include "hpa/reach/cell_scan.hpp"

#include <algorithm>
#include <functional>

#include "chunks/grid/bit_grids.hpp"

namespace overland::detail {
namespace {

// More equally near cells than this are described by their distance instead.
constexpr std::size_t listed_ties = 64;

constexpr std::int64_t work_for_a_square = 20;
constexpr std::int64_t work_for_a_chunk = 100;

}  // namespace

void CellScan::begin(const SearchContext& context, const Goals& goals, Reach* reach, Order order, std::uint64_t seed) {
  goals_ = &goals;
  reach_ = reach;
  order_ = order;
  seed_ = seed;
  squares_.clear();
  for (int layer = 0; layer < context.layers; ++layer) push(top_clusters(context.bounds), layer);
}

void CellScan::push(const ClusterRange& squares, std::int32_t layer) {
  for (std::int64_t index = 0; index < squares.size(); ++index) {
    const ClusterCoord square = squares.at(index);
    const Box box = box_of(rect_of(square, layer));
    std::uint64_t rank = BoxTree::nowhere;
    if (order_ == Order::nearest_first) {
      rank = goals_->tree().least(box, squared_length);
    } else if (goals_->touch(box)) {
      // Lower levels first, which makes the scan depth first.
      const auto place = static_cast<std::uint32_t>(PlaceHash{}(square));
      rank = static_cast<std::uint64_t>(square.level) << 32 | scrambled(seed_ + place) >> 32;
    }
    if (rank == BoxTree::nowhere) continue;
    squares_.push_back({rank, square.level, layer, square.y, square.x});
    std::push_heap(squares_.begin(), squares_.end(), std::greater<>());
  }
}

BitGrid CellScan::wanted_cells(SearchContext& context) const {
  const PagePin pin(context.view);
  const Ground& ground = context.chunk(chunk_).ground;
  BitGrid cells = order_ == Order::nearest_first ? ground.rows : both(ground.rows, goals_->cells_in(chunk_));
  if (reach_ == nullptr) return cells;
  for_each_part(ground, cells, [&](const BitGrid& part) {
    if (!reach_->includes(context, cell_at(chunk_, *first_spot(part)))) cells = without(cells, part);
  });
  return cells;
}

Task<bool> CellScan::advance(SearchContext& context, std::uint64_t bound) {
  while (!squares_.empty() && squares_.front().rank < bound) {
    co_await context.spend(work_for_a_square);
    const Ranked next = squares_.front();
    std::pop_heap(squares_.begin(), squares_.end(), std::greater<>());
    squares_.pop_back();
    const ClusterCoord square{next.x, next.y, next.level};
    context.count_expanded(1);
    if (square.level == Level::chunk) {
      chunk_ = square_of(square, next.layer);
      cells_ = wanted_cells(context);
      if (first_spot(cells_)) co_return true;
    } else if (reach_ != nullptr ? reach_->may_enter(context, square_of(square, next.layer))
                                 : !context.view.cluster(context.sheet(next.layer), square).range.empty()) {
      push(children_of(square), next.layer);
    }
  }
  co_return false;
}

Task<bool> CellScan::any(SearchContext& context, const Goals& goals, Reach* reach) {
  begin(context, goals, reach, Order::shuffled_goals);
  return advance(context);
}

Task<std::optional<Cell>> CellScan::pick(SearchContext& context, const Goals& goals, Reach& reach, std::uint64_t seed) {
  begin(context, goals, &reach, Order::shuffled_goals, seed);
  const bool found = co_await advance(context);
  if (!found) co_return std::nullopt;
  found_.clear();
  for_each_spot(cells_, [this](Spot spot) { found_.push_back(cell_at(chunk_, spot)); });
  co_return found_[scrambled(seed) % found_.size()];
}

Task<std::uint64_t> CellScan::find_nearest(SearchContext& context, const Goals& goals, Reach& reach) {
  begin(context, goals, &reach, Order::nearest_first);
  found_.clear();
  std::uint64_t least = BoxTree::nowhere;
  for (;;) {
    const bool wants_ties = !found_.empty() && found_.size() <= listed_ties;
    const bool more = co_await advance(context, wants_ties ? least + 1 : least);
    if (!more) co_return least;
    for_each_spot(cells_, [&](Spot spot) {
      const Cell cell = cell_at(chunk_, spot);
      const std::uint64_t distance = goals.tree().least(box_of(cell), squared_length);
      if (distance < least) found_.clear();
      least = std::min(least, distance);
      if (distance == least) found_.push_back(cell);
    });
    context.work_left -= work_for_a_chunk;
  }
}

Task<> CellScan::move_within_reach(SearchContext& context, Goals& goals, Reach& reach) {
  std::uint64_t distance = co_await find_nearest(context, goals, reach);
  if (found_.empty()) {
    goals.project();
    distance = co_await find_nearest(context, goals, reach);
  }
  if (found_.size() <= listed_ties) {
    goals.assign(found_);
  } else {
    goals.set_squared_range(distance);
  }
}

}  // namespace overland::detail
