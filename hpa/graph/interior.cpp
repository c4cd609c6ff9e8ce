// The inside of one cluster: its children's entrances as one network, and the distances across it.
#include "hpa/graph/interior.hpp"

#include <algorithm>

#include "hpa/graph/components.hpp"

namespace overland::detail {

void Interior::load(PageView& view, Sheet sheet, ClusterCoord cluster) {
  cluster_ = cluster;
  range_ = {};
  std::array<BorderLabels, cluster_children> labelled;
  for (int child = 0; child < cluster_children; ++child) {
    if (cluster.level == Level::page) {
      const Chunk& chunk = view.chunks(sheet, cluster).chunks[child];
      children_[child] = &chunk.graph;
      labelled[child] = border_labels(chunk);
      range_.include(chunk.ground.range);
    } else {
      const ClusterPage& page = view.cluster(sheet, child_of(cluster, child));
      children_[child] = &page.graph;
      labelled[child] = border_labels(page);
      range_.include(page.range);
    }
  }
  components_ = join(labelled, fan);
  ids_.clear();
}

bool Interior::measurable() const { return std::ranges::all_of(children_, &EntranceGraph::routable); }

Border Interior::crossings(Side side) const {
  Border border;
  for (int position = 0; position < fan; ++position) {
    for (Entrance entrance : border_of(*children_[child_along(side, position)], side)) {
      entrance.offset += position * side_of(below(cluster_.level));
      border.push_back(entrance);
    }
  }
  return border;
}

std::vector<std::uint32_t> Interior::places_of(std::span<const Entrance> entrances) const {
  std::vector<std::uint32_t> places;
  places.reserve(entrances.size());
  for (const Entrance& entrance : entrances) {
    const ClusterCoord child = child_at(entrance, cluster_);
    const int index = index_in_parent(child);
    places.push_back(components_.child_starts[index] + index_below(entrance, *children_[index], child.level));
  }
  return places;
}

int Interior::child_holding(std::uint32_t place) const {
  return static_cast<int>(std::ranges::upper_bound(components_.child_starts, place) -
                          components_.child_starts.begin()) -
         1;
}

void Interior::pair_twins() {
  const std::vector<std::uint32_t>& starts = components_.child_starts;
  ids_.resize(starts.back());
  twins_.assign(starts.back(), {});
  is_fresh_.assign(starts.back(), false);
  inner_.clear();
  id_count_ = 0;
  for (std::uint16_t child = 0; child < cluster_children; ++child) {
    const EntranceGraph& graph = *children_[child];
    for (std::size_t node = 0; node < graph.size(); ++node) {
      const std::size_t place = starts[child] + node;
      const Side side = graph.entrances[node].side;
      const bool met_before = (side == west && child % fan > 0) || (side == north && child >= fan);
      if (!met_before) {
        ids_[place] = static_cast<std::uint32_t>(id_count_++);
        continue;
      }
      const auto other = static_cast<std::uint16_t>(child - (side == west ? 1 : fan));
      const auto other_node =
          static_cast<std::uint16_t>(children_[other]->side_starts[opposite(side)] + node - graph.side_starts[side]);
      ids_[place] = ids_[starts[other] + other_node];
      twins_[place] = {other, other_node};
      twins_[starts[other] + other_node] = {child, static_cast<std::uint16_t>(node)};
      inner_.push_back({ids_[place], 0, 1U << child | 1U << other});
    }
  }
}

// Relaxes the children, forwards and backwards in turn, until none has a fresh entrance.
void Interior::spread(Strip* strips) {
  const std::vector<std::uint32_t>& starts = components_.child_starts;
  std::array<std::uint16_t, matrix_node_limit + 1> lowered;
  for (bool busy = true, backwards = false; std::exchange(busy, false); backwards = !backwards) {
    for (int turn = 0; turn < cluster_children; ++turn) {
      const int child = backwards ? cluster_children - 1 - turn : turn;
      if (fresh_[child].empty()) continue;
      const std::size_t count =
          relax_strips(*children_[child], &ids_[starts[child]], fresh_[child], strips, lowered.data());
      for (const std::uint16_t node : fresh_[child]) is_fresh_[starts[child] + node] = false;
      fresh_[child].clear();
      for (const std::uint16_t node : std::span(lowered).first(count)) {
        const Twin twin = twins_[starts[child] + node];
        if (twin.child == cluster_children || is_fresh_[starts[twin.child] + twin.node]) continue;
        is_fresh_[starts[twin.child] + twin.node] = true;
        fresh_[twin.child].push_back(twin.node);
        busy = true;
      }
    }
  }
}

void Interior::measure_from(std::span<const std::uint32_t> places) {
  if (ids_.empty()) pair_twins();
  sources_.assign(places.begin(), places.end());
  Strip unreached;
  unreached.fill(no_way);
  strips_.assign((places.size() + strip_width - 1) / strip_width * id_count_, unreached);
  for (std::vector<std::uint16_t>& nodes : fresh_) nodes.clear();
  for (std::size_t first = 0; first < places.size(); first += strip_width) {
    Strip* strips = &strips_[first / strip_width * id_count_];
    for (std::size_t source = first; source < std::min(places.size(), first + strip_width); ++source) {
      const int child = child_holding(places[source]);
      strips[ids_[places[source]]][source - first] = 0;
      fresh_[child].push_back(static_cast<std::uint16_t>(places[source] - components_.child_starts[child]));
    }
    spread(strips);
  }
}

std::vector<std::uint16_t> Interior::passages(std::uint32_t slack) const {
  const std::size_t count = sources_.size();
  std::vector<std::uint16_t> passages(count * count);
  std::vector<std::uint32_t> homes;
  for (const std::uint32_t place : sources_) homes.push_back(1U << child_holding(place));
  std::vector<Via> vias;
  for (std::size_t a = 0; a < count; ++a) {
    vias.clear();
    for (Via via : inner_) {
      via.cost = strips_of(a)[via.id][a % strip_width];
      if (via.cost < no_way) vias.push_back(via);
    }
    for (std::size_t first = 0; first < a; first += strip_width) {
      const Strip& best = strips_of(first)[ids_[sources_[a]]];
      Strip limits;
      for (std::size_t lane = 0; lane < strip_width; ++lane) limits[lane] = std::min(best[lane] + slack, no_way - 1);
      Strip children;
      mark_passages(vias, strips_of(first), limits, children);
      for (std::size_t b = first; b < std::min(a, first + strip_width); ++b) {
        if (best[b - first] >= no_way) continue;
        passages[a * count + b] = passages[b * count + a] =
            static_cast<std::uint16_t>(children[b - first] | homes[a] | homes[b]);
      }
    }
  }
  return passages;
}

}  // namespace overland::detail
