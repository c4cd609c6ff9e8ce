// A* over one level of the abstract graph. It expands whole squares, so that each step is a few vector operations.
#include "hpa/route/level_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {

template <class Cost>
void LevelSearch<Cost>::reset(Sheet sheet, Level level, bool confined) {
  sheet_ = sheet;
  level_ = level;
  confined_ = confined;
  index_.clear();
  blocks_.clear();
  open_.clear();
  costs_used_ = margin;
}

template <class Cost>
void LevelSearch<Cost>::start(const Terminal<Cost>& from, const Terminal<Cost>* to, const Guide& guide, Ticks known,
                              std::size_t square_limit) {
  from_ = &from;
  to_ = to;
  guide_ = guide;
  square_limit_ = square_limit;
  best_ = std::min<Ticks>(known, unreached<Cost>);
  best_entry_ = Hop::inside;
  start_block_ = add(from.square.x, from.square.y);
  goal_block_ = to != nullptr ? add(to->square.x, to->square.y) : absent;
  blocks_[start_block_].key = 0;
  open_.push(0, start_block_);
}

template <class Cost>
std::uint32_t LevelSearch<Cost>::add(std::int32_t x, std::int32_t y) {
  const auto [index, is_new] = index_.insert({x, y}, static_cast<std::uint32_t>(blocks_.size()));
  if (is_new) blocks_.push_back({x, y});
  return *index;
}

template <class Cost>
std::uint32_t LevelSearch<Cost>::neighbour(std::uint32_t block, Side side) {
  std::uint32_t found = blocks_[block].neighbours[side];
  if (found != unknown) return found;
  const Point place = beside(Point{blocks_[block].x, blocks_[block].y}, side);
  if (confined_) {
    const std::uint32_t* known = index_.find(place);
    found = known != nullptr ? *known : absent;
  } else {
    found = add(place.x, place.y);
  }
  blocks_[block].neighbours[side] = found;
  if (found != absent) blocks_[found].neighbours[opposite(side)] = block;
  return found;
}

template <class Cost>
const EntranceGraph& LevelSearch<Cost>::hold(PageView& view, Block& block) {
  if (block.graph == nullptr || block.held_at != view.releases()) {
    view.trim();
    block.graph = &view.graph(sheet_, {block.x, block.y, level_});
    block.held_at = view.releases();
  }
  return *block.graph;
}

template <class Cost>
bool LevelSearch<Cost>::open(SearchContext& context, Block& block) {
  if (!block.graph->routable()) return false;
  block.side_starts = block.graph->side_starts;
  const std::size_t count = block.graph->size();
  block.costs = static_cast<std::uint32_t>(costs_used_);
  block.stride = static_cast<std::uint32_t>((count + matrix_padding - 1) / matrix_padding * matrix_padding);
  costs_used_ += std::size_t{3} * block.stride;
  if (costs_.size() < costs_used_ + margin) {
    context.check_scratch(2 * costs_used_ * sizeof(Cost));
    costs_.resize(2 * costs_used_);
  }
  Cost* leaving = &costs_[block.costs];
  std::fill_n(leaving, 2 * block.stride, unreached<Cost>);
  std::fill_n(leaving + block.stride + block.stride, block.stride, 0);
  std::fill(leaving + count, leaving + block.stride, 0);
  if (to_ != nullptr) estimate(block);
  return true;
}

template <class Cost>
void LevelSearch<Cost>::estimate(const Block& block) {
  const std::int64_t length = side_of(level_);
  const std::int64_t left = block.x * length - guide_.goal.x;
  const std::int64_t top = block.y * length - guide_.goal.y;
  const std::array<std::int64_t, 4> away{std::abs(left + length - 1), std::abs(top + length - 1), std::abs(left),
                                         std::abs(top)};
  const std::array<std::int64_t, 2> beginning{top, left};
  const std::int64_t extra = std::int64_t{guide_.along} - guide_.across;
  const std::int64_t both = guide_.across;
  Cost* estimates = &costs_[block.costs + 2 * block.stride];
  for (const Entrance& entrance : block.graph->entrances) {
    const std::int64_t a = away[entrance.side];
    const std::int64_t b = std::abs(beginning[entrance.side & 1] + entrance.offset);
    const auto ticks = static_cast<Ticks>((a + b) * both + std::max(a, b) * extra) / 16;
    *estimates++ = static_cast<Cost>(std::min<Ticks>(ticks, unreached<Cost>));
  }
}

template <class Cost>
void LevelSearch<Cost>::plant(const Block& block, Expanded<Cost>& result) {
  result.keys.fill(unreached<Cost>);
  for (std::size_t node = 0; node < block.graph->size(); ++node) {
    costs_[block.costs + node] = from_->costs[node];
    Cost& key = result.keys[block.graph->entrances[node].side];
    key = std::min<Cost>(key, from_->costs[node] + costs_[block.costs + 2 * block.stride + node]);
  }
}

// Queues each neighbour for the most promising of the lowered entrances that lead to it.
template <class Cost>
void LevelSearch<Cost>::offer(std::uint32_t block, const Expanded<Cost>& result) {
  unsigned sides = 0;
  for (const Side side : all_sides) {
    sides |= static_cast<unsigned>(result.keys[side] < unreached<Cost>) << side;
    sides &= ~(static_cast<unsigned>(blocks_[block].neighbours[side] == absent) << side);
  }
  for (; sides != 0; sides &= sides - 1) {
    const auto side = static_cast<Side>(std::countr_zero(sides));
    const std::uint32_t next = neighbour(block, side);
    if (next == absent) continue;
    Block& to = blocks_[next];
    to.offers[opposite(side)] = blocks_[block].costs + blocks_[block].side_starts[side];
    if (result.keys[side] >= to.key) continue;
    to.key = result.keys[side];
    open_.push(to.key, next);
  }
}

template <class Cost>
bool LevelSearch<Cost>::expand(SearchContext& context, std::uint32_t index) {
  Block& block = blocks_[index];
  const bool is_first = block.graph == nullptr;
  const std::size_t count = hold(context.view, block).size();
  if (is_first && !open(context, block)) return false;
  Expanded<Cost> result;
  if (is_first && index == start_block_) {
    plant(block, result);
  } else {
    Cost* leaving = &costs_[block.costs];
    Expansion<Cost> square{block.graph, leaving, leaving + block.stride, leaving + block.stride + block.stride};
    for (const Side side : all_sides) square.offers[side] = &costs_[block.offers[side] - block.side_starts[side]];
    expand_square(square, result);
    context.count_expanded(result.entries);
    context.work_left -= static_cast<std::int64_t>(3 + result.entries * count / 256);
    for (std::uint32_t node = 0; index == goal_block_ && node < count; ++node) {
      const Ticks whole = Ticks{square.entering[node]} + to_->costs[node];
      best_entry_ = whole < best_ ? node : best_entry_;
      best_ = std::min(best_, whole);
    }
  }
  offer(index, result);
  return true;
}

template <class Cost>
Outcome LevelSearch<Cost>::run(SearchContext& context, Ticks slack) {
  while (!open_.empty() && open_.top().key < best_ + slack) {
    const auto [key, index] = open_.pop();
    if (key != blocks_[index].key) continue;
    blocks_[index].key = never;
    if (!expand(context, index)) return Outcome::too_intricate;
    if (blocks_.size() > square_limit_) return Outcome::too_wide;
    if (context.exhausted()) return Outcome::paused;
  }
  return Outcome::done;
}

// The block on the other side of an entrance, and the entrance's index there.
template <class Cost>
auto LevelSearch<Cost>::across(const Block& block, std::uint32_t entrance) -> std::pair<Block*, std::uint32_t> {
  const auto& starts = block.side_starts;
  const auto side =
      static_cast<Side>(int{entrance >= starts[1]} + int{entrance >= starts[2]} + int{entrance >= starts[3]});
  Block& other = blocks_[block.neighbours[side]];
  const std::uint32_t twin = other.side_starts[opposite(side)] + entrance - starts[side];
  if (twin >= other.side_starts[opposite(side) + 1]) throw_mismatched_pages();
  return {&other, twin};
}

// No parents are kept: in each square, the way back is by the entry that explains the cost of the exit.
template <class Cost>
void LevelSearch<Cost>::trace_from(PageView& view, Block* block, std::uint32_t exit, std::vector<Hop>& hops) {
  for (;;) {
    const std::uint32_t* row = hold(view, *block).row(exit);
    const Cost* entering = &costs_[block->costs + block->stride];
    Ticks least = std::min<Ticks>(block == &blocks_[start_block_] ? from_->costs[exit] : never, unreached<Cost>);
    std::uint32_t entry = Hop::inside;
    for (std::uint32_t node = 0; node < block->side_starts[4]; ++node) {
      const std::uint32_t way = node == exit ? no_way : row[node];
      const Ticks cost = entering[node] + (way < no_way ? way : never);
      entry = cost < least ? node : entry;
      least = std::min(least, cost);
    }
    // Only a step that costs nothing could make this loop.
    if (least >= unreached<Cost> || hops.size() > costs_used_) throw_mismatched_pages();
    hops.push_back({{block->x, block->y, level_}, entry, exit});
    if (entry == Hop::inside) break;
    std::tie(block, exit) = across(*block, entry);
  }
  std::ranges::reverse(hops);
}

template <class Cost>
void LevelSearch<Cost>::trace(PageView& view, std::vector<Hop>& hops) {
  hops.assign(1, {to_->square, best_entry_, Hop::inside});
  if (best_entry_ == Hop::inside) return;
  const auto [block, exit] = across(blocks_[goal_block_], best_entry_);
  trace_from(view, block, exit, hops);
}

template <class Cost>
void LevelSearch<Cost>::trace(PageView& view, ClusterCoord square, std::uint32_t exit, std::vector<Hop>& hops) {
  hops.clear();
  trace_from(view, &blocks_[*index_.find({square.x, square.y})], exit, hops);
}

template <class Cost>
const Cost* LevelSearch<Cost>::costs_in(ClusterCoord square) {
  const Block& block = blocks_[*index_.find({square.x, square.y})];
  return block.graph != nullptr ? &costs_[block.costs] : nullptr;
}

template class LevelSearch<std::uint32_t>;
template class LevelSearch<std::uint64_t>;

}  // namespace overland::detail
