// Chooses which of its children's entrances a cluster keeps on one border.
#include "hpa/graph/thinning.hpp"

#include <algorithm>
#include <bitset>
#include <set>
#include <utility>

namespace overland::detail {
namespace {

// How many entrances a border may have beyond those that connectivity needs.
std::size_t spare_entrances(Level level) { return level == Level::page ? 15 : 19; }

using CrossingSet = std::bitset<matrix_node_limit>;

// For each pair of crossings: what going round by the other adds, in cells at the cost of the first.
class Detours {
 public:
  Detours(const Border& crossings, const Interior& inside, const Interior& outside) : count_(crossings.size()) {
    cells_.reserve(count_ * count_);
    for (std::size_t kept = 0; kept < count_; ++kept) {
      for (std::size_t dropped = 0; dropped < count_; ++dropped) {
        const std::uint32_t here = inside.distance(kept, dropped);
        const std::uint32_t there = outside.distance(kept, dropped);
        const bool possible = here < no_way && there < no_way;
        cells_.push_back(possible ? (here + there) / step_ticks(false, crossings[dropped].cost_sum) : no_way);
      }
    }
  }

  // For each crossing, those that it can stand in for.
  [[nodiscard]] std::vector<CrossingSet> within(std::uint32_t bound) const {
    std::vector<CrossingSet> sets(count_);
    for (std::size_t kept = 0; kept < count_; ++kept)
      for (std::size_t dropped = 0; dropped < count_; ++dropped)
        if (cells_[kept * count_ + dropped] <= bound) sets[kept].set(dropped);
    return sets;
  }

 private:
  std::size_t count_;
  std::vector<std::uint32_t> cells_;
};

// Keeps the cheapest crossing left, and of those the one that stands in for most, until none is left.
Border cover(const Border& crossings, const std::vector<CrossingSet>& replaceable) {
  CrossingSet left;
  for (std::size_t i = 0; i < crossings.size(); ++i) left.set(i);
  Border kept;
  while (left.any()) {
    std::size_t best = 0;
    std::pair<std::uint32_t, std::size_t> best_rank{no_way, 0};
    for (std::size_t i = 0; i < crossings.size(); ++i) {
      if (!left[i] || crossings[i].cost_sum > best_rank.first) continue;
      const std::pair<std::uint32_t, std::size_t> rank{crossings[i].cost_sum, (left & ~replaceable[i]).count()};
      if (rank < best_rank) std::tie(best, best_rank) = std::pair(i, rank);
    }
    kept.push_back(crossings[best]);
    left &= ~replaceable[best];
  }
  std::ranges::sort(kept, {}, &Entrance::offset);
  return kept;
}

}  // namespace

bool is_sparse(const Border& crossings, Level level) { return crossings.size() <= spare_entrances(level) + 1; }

Border thin(const Border& crossings, Level level, Interior& inside, Interior& outside) {
  const Border seen_from_outside = outside.crossings(opposite(crossings.front().side));
  if (seen_from_outside.size() != crossings.size()) throw_mismatched_pages();
  const std::vector<std::uint32_t> inner_places = inside.places_of(crossings);
  const std::vector<std::uint32_t> outer_places = outside.places_of(seen_from_outside);

  Border needed;
  std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    if (joined.emplace(inside.components().labels[inner_places[i]], outside.components().labels[outer_places[i]])
            .second)
      needed.push_back(crossings[i]);
  }
  if (crossings.size() > matrix_node_limit || !inside.measurable() || !outside.measurable()) return needed;
  const std::size_t allowed = needed.size() + spare_entrances(level);
  if (crossings.size() <= allowed) return crossings;

  inside.measure_from(inner_places);
  outside.measure_from(outer_places);
  const Detours detours(crossings, inside, outside);
  for (std::uint32_t bound = 20U << number(level); bound < no_way; bound += bound / 4) {
    Border kept = cover(crossings, detours.within(bound));
    if (kept.size() <= allowed) return kept;
  }
  return needed;
}

}  // namespace overland::detail
