// Maximum flow by shortest augmenting paths: after each breadth-first search, all that its tree offers.
#include "runtime/geometry/min_cut.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace overland::detail {

std::vector<bool> with_source(std::int32_t nodes, std::vector<Tie> ties, std::int32_t source, std::int32_t sink) {
  // The two ways along a tie come together, so each is the other's index with the lowest bit flipped.
  struct Way {
    std::int32_t to = 0;
    std::int32_t next = -1;
    std::int64_t room = 0;
  };
  std::vector<Way> ways;
  std::vector<std::int32_t> first_way(nodes, -1);
  for (Tie& tie : ties)
    if (tie.one > tie.other) std::swap(tie.one, tie.other);
  std::ranges::sort(ties, {}, [](const Tie& tie) { return std::pair(tie.one, tie.other); });
  for (const auto& [one, other, strength] : ties) {
    if (ways.empty() || ways.back().to != one || ways[ways.size() - 2].to != other) {
      for (const auto& [from, to] : {std::pair(one, other), std::pair(other, one)})
        ways.push_back({to, std::exchange(first_way[from], static_cast<std::int32_t>(ways.size()))});
    }
    ways.back().room = ways[ways.size() - 2].room += strength;
  }

  std::vector<std::int32_t> came_by(nodes);
  std::vector<std::int32_t> queue;
  std::vector<std::int32_t> into_sink;
  for (;;) {
    std::vector<bool> reached(nodes);
    reached[source] = true;
    queue.assign(1, source);
    into_sink.clear();
    for (std::size_t at = 0; at < queue.size(); ++at) {
      for (std::int32_t way = first_way[queue[at]]; way >= 0; way = ways[way].next) {
        const std::int32_t to = ways[way].to;
        if (ways[way].room == 0 || reached[to]) continue;
        if (to == sink) {
          into_sink.push_back(way);
          continue;
        }
        reached[to] = true;
        came_by[to] = way;
        queue.push_back(to);
      }
    }
    if (into_sink.empty()) return reached;

    const auto before = [&](std::int32_t way) { return ways[way ^ 1].to == source ? -1 : came_by[ways[way ^ 1].to]; };
    for (const std::int32_t last : into_sink) {
      std::int64_t flow = std::numeric_limits<std::int64_t>::max();
      for (std::int32_t way = last; way >= 0 && flow > 0; way = before(way)) flow = std::min(flow, ways[way].room);
      for (std::int32_t way = last; way >= 0 && flow > 0; way = before(way)) {
        ways[way].room -= flow;
        ways[way ^ 1].room += flow;
      }
    }
  }
}

}  // namespace overland::detail
