// A* over one level of the abstract graph. It expands whole squares, so that each step is a few vector operations.
#include "hpa/level_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "hpa/entrances.hpp"

namespace overland::detail {

template <class Cost>
void LevelSearch<Cost>::reset(Sheet sheet, Level level, bool confined) {
  sheet_ = sheet;
  level_ = level;
  confined_ = confined;
  index_.clear();
  blocks_.clear();
  open_.clear();
  costs_used_ = 0;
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
bool LevelSearch<Cost>::open(SearchContext& context, Block& block) {
  block.graph = &context.view.graph(sheet_, {block.x, block.y, level_});
  if (!block.graph->routable()) return false;
  const std::size_t count = block.graph->size();
  const std::size_t padded = (count + matrix_padding - 1) / matrix_padding * matrix_padding;
  block.leaving = static_cast<std::uint32_t>(costs_used_);
  block.entering = static_cast<std::uint32_t>(costs_used_ + padded);
  costs_used_ += 2 * padded;
  if (costs_.size() < costs_used_) {
    context.check_scratch(2 * costs_used_ * sizeof(Cost));
    costs_.resize(2 * costs_used_);
  }
  for (std::uint32_t first = 0; first < padded; first += matrix_padding) {
    Cost* leaving = costs_.data() + block.leaving + first;
    const auto left = static_cast<int>(count - first);
    for (int lane = 0; lane < static_cast<int>(matrix_padding); ++lane)
      leaving[lane] = lane < left ? unreached<Cost> : 0;
    std::fill_n(leaving + padded, matrix_padding, unreached<Cost>);
  }
  return true;
}

// Collects the entrances to which a neighbour now knows a better way.
template <class Cost>
std::size_t LevelSearch<Cost>::take_entries(const Block& block) {
  const auto& starts = block.graph->side_starts;
  const Cost* leaving = costs_.data() + block.leaving;
  std::size_t count = 0;
  for (unsigned sides = block.fresh_sides; sides != 0; sides &= sides - 1) {
    const auto side = static_cast<Side>(std::countr_zero(sides));
    const Block& other = blocks_[block.neighbours[side]];
    const auto& other_starts = other.graph->side_starts;
    if (other_starts[opposite(side) + 1] - other_starts[opposite(side)] != starts[side + 1] - starts[side])
      throw_mismatched_pages();
    const Cost* offered = costs_.data() + other.leaving + other_starts[opposite(side)];
    for (std::uint32_t node = starts[side]; node < starts[side + 1]; ++node, ++offered) {
      entries_[count] = {node, *offered};
      count += *offered < leaving[node] ? 1 : 0;
    }
  }
  return count;
}

// Queues each neighbour for the most promising of the lowered entrances that lead to it.
template <class Cost>
void LevelSearch<Cost>::offer_exits(std::uint32_t block, const NodeSet& lowered, std::size_t count) {
  const Block& from = blocks_[block];
  const Cost* leaving = costs_.data() + from.leaving;
  const Cost* entering = costs_.data() + from.entering;
  const Entrance* entrances = from.graph->entrances.data();
  const std::int64_t length = side_of(level_);
  const std::int64_t left = from.x * length - guide_.goal.x;
  const std::int64_t top = from.y * length - guide_.goal.y;
  const std::array<std::int64_t, 4> away{std::abs(left + length - 1), std::abs(top + length - 1), std::abs(left),
                                         std::abs(top)};
  const std::array<std::int64_t, 2> beginning{top, left};

  std::array<Ticks, 4> keys{never, never, never, never};
  for (std::size_t first = 0; first < count; first += strip_width) {
    for (unsigned bits = lowered[first / strip_width]; bits != 0; bits &= bits - 1) {
      const std::size_t node = first + std::countr_zero(bits);
      const Entrance& entrance = entrances[node];
      const std::int64_t a = away[entrance.side];
      const std::int64_t b = std::abs(beginning[entrance.side & 1] + entrance.offset);
      const Ticks key = leaving[node] + (std::max(a, b) * guide_.along + std::min(a, b) * guide_.across) / 16;
      // An entrance that was just entered by has nothing new for the square on its other side.
      keys[entrance.side] = std::min(keys[entrance.side], leaving[node] == entering[node] ? never : key);
    }
  }

  unsigned sides = 0;
  for (const Side side : all_sides) sides |= static_cast<unsigned>(keys[side] < best_) << side;
  for (; sides != 0; sides &= sides - 1) {
    const auto side = static_cast<Side>(std::countr_zero(sides));
    const std::uint32_t next = neighbour(block, side);
    if (next == absent) continue;
    Block& to = blocks_[next];
    to.fresh_sides |= 1U << opposite(side);
    if (keys[side] >= to.key) continue;
    to.key = keys[side];
    open_.push(to.key, next);
  }
}

template <class Cost>
bool LevelSearch<Cost>::expand(SearchContext& context, std::uint32_t index) {
  Block& block = blocks_[index];
  const bool is_first = block.graph == nullptr;
  if (is_first && !open(context, block)) return false;
  const std::size_t count = block.graph->size();
  Cost* leaving = costs_.data() + block.leaving;
  NodeSet lowered;
  if (is_first && index == start_block_) {
    lowered = {};
    for (std::size_t node = 0; node < count; ++node) {
      leaving[node] = from_->costs[node];
      if (leaving[node] < unreached<Cost>) lowered[node / strip_width] |= 1U << node % strip_width;
    }
  } else {
    const std::span entries(entries_.data(), take_entries(block));
    block.fresh_sides = 0;
    context.count_expanded(entries.size());
    context.work_left -= static_cast<std::int64_t>(2 + entries.size() * count / 128);
    for (const Entry<Cost>& entry : entries) costs_[block.entering + entry.node] = entry.cost;
    if (index == goal_block_) {
      for (const Entry<Cost>& entry : entries) {
        const Ticks whole = Ticks{entry.cost} + to_->costs[entry.node];
        if (whole < best_) std::tie(best_, best_entry_) = std::pair(whole, entry.node);
      }
    }
    relax(*block.graph, entries, leaving, lowered);
  }
  offer_exits(index, lowered, count);
  return true;
}

template <class Cost>
Outcome LevelSearch<Cost>::run(SearchContext& context) {
  while (!open_.empty() && open_.top().key < best_) {
    const auto [key, index] = open_.pop();
    if (key != blocks_[index].key) continue;
    blocks_[index].key = never;
    if (!expand(context, index)) return Outcome::too_intricate;
    if (blocks_.size() > square_limit_) return Outcome::too_wide;
    if (context.exhausted()) return Outcome::paused;
  }
  return Outcome::done;
}

// No parents are kept: in each square, the way back is by the entry that explains the cost of the exit.
template <class Cost>
void LevelSearch<Cost>::trace(std::vector<Hop>& hops) {
  hops.assign(1, {to_->square, best_entry_, Hop::inside});
  for (const Block* after = &blocks_[goal_block_]; hops.back().entry != Hop::inside;) {
    const std::uint32_t entered = hops.back().entry;
    const Side side = after->graph->entrances[entered].side;
    const Block& block = blocks_[after->neighbours[side]];
    const std::uint32_t exit = block.graph->side_starts[opposite(side)] + entered - after->graph->side_starts[side];
    const std::uint32_t* row = block.graph->row(exit);
    const Cost* entering = costs_.data() + block.entering;
    Ticks least = &block == &blocks_[start_block_] ? from_->costs[exit] : never;
    std::uint32_t entry = Hop::inside;
    for (std::uint32_t node = 0; node < block.graph->size(); ++node) {
      const Ticks cost = node == exit || row[node] >= no_way ? never : Ticks{entering[node]} + row[node];
      entry = cost < least ? node : entry;
      least = std::min(least, cost);
    }
    if (hops.size() > costs_used_) throw_mismatched_pages();  // only a step that costs nothing can loop
    hops.push_back({{block.x, block.y, level_}, entry, exit});
    after = &block;
  }
  std::ranges::reverse(hops);
}

template <class Cost>
const Cost* LevelSearch<Cost>::costs_in(ClusterCoord square) {
  const Block& block = blocks_[*index_.find({square.x, square.y})];
  return block.graph != nullptr ? costs_.data() + block.leaving : nullptr;
}

template class LevelSearch<std::uint32_t>;
template class LevelSearch<std::uint64_t>;

}  // namespace overland::detail
