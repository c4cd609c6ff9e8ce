// The regions that can be reached from a cell, by a search of the small graph that links make of them.
#include "hpa/reach/reach.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace overland::detail {

struct LinkRegions {
  struct Exit {
    std::uint32_t to = 0;
    std::uint32_t groups = 0;
  };

  [[nodiscard]] std::optional<std::uint32_t> index_of(const RegionKey& region) const {
    const auto found = std::lower_bound(regions.begin(), regions.end(), region);
    if (found == regions.end() || *found != region) return std::nullopt;
    return static_cast<std::uint32_t>(found - regions.begin());
  }

  std::vector<RegionKey> regions;          // in order
  std::vector<std::uint32_t> exit_starts;  // where each region's exits begin, and the end
  std::vector<Exit> exits;
};

namespace {

struct Passage {
  RegionKey from;
  RegionKey to;
  std::uint32_t groups = 0;
  friend auto operator<=>(const Passage&, const Passage&) = default;
};

template <class Value>
void sort_distinct(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

std::shared_ptr<const LinkRegions> graph_of(std::vector<Passage>& passages) {
  sort_distinct(passages);
  auto graph = std::make_shared<LinkRegions>();
  for (const Passage& passage : passages) graph->regions.insert(graph->regions.end(), {passage.from, passage.to});
  sort_distinct(graph->regions);
  graph->exit_starts.resize(graph->regions.size() + 1);
  for (const Passage& passage : passages) {
    ++graph->exit_starts[*graph->index_of(passage.from) + 1];
    graph->exits.push_back({*graph->index_of(passage.to), passage.groups});
  }
  std::partial_sum(graph->exit_starts.begin(), graph->exit_starts.end(), graph->exit_starts.begin());
  return graph;
}

Task<std::shared_ptr<const LinkRegions>> build_link_regions(QueryContext& context) {
  std::vector<Passage> passages;
  for (const LinkArc& arc : context.links->arcs()) {
    const std::optional<RegionKey> from = context.region_at(arc.from);
    context.view.relieve();
    const std::optional<RegionKey> to = context.region_at(arc.to);
    context.view.relieve();
    if (from && to && from != to) passages.push_back({*from, *to, arc.groups});
    // Which query builds the graph depends on timing, so it may count only where the clock does.
    if (context.pause_after_loads) co_await context.spend(16);
  }
  co_return graph_of(passages);
}

// Reads one at a time the pages whose labels join two cells of a layer, so that a slice can end between them.
Task<> load_clusters_over(QueryContext& context, Cell one, Cell other) {
  const Level top = top_clusters(context.bounds).first.level;
  for (Level level = Level::chunk;
       level < top && cluster_of(point_of(one), level) != cluster_of(point_of(other), level); level = above(level)) {
    for (int end = 0; end < 2; ++end) {
      context.view.cluster(context.sheet(one.layer), cluster_of(point_of(end == 0 ? one : other), above(level)));
      co_await context.spend(0);
    }
  }
}

bool lies_inside(const RegionKey& region, ClusterCoord cluster, std::int32_t layer) {
  return region.layer == layer && region.square.level <= cluster.level &&
         cluster_of(origin_of(region.square), cluster.level) == cluster;
}

}  // namespace

std::shared_ptr<const LinkRegions> SharedLinkRegions::find(ProfileId profile) {
  const std::lock_guard lock(mutex_);
  return graphs_[static_cast<std::size_t>(profile)];
}

void SharedLinkRegions::keep(ProfileId profile, std::shared_ptr<const LinkRegions> graph) {
  const std::lock_guard lock(mutex_);
  graphs_[static_cast<std::size_t>(profile)] = std::move(graph);
}

Task<> Reach::spread(QueryContext& context, Cell start) {
  home_ = *context.region_at(start);
  reached_.clear();
  if (context.links == nullptr) co_return;

  graph_ = context.link_regions->find(context.profile);
  if (!graph_) {
    graph_ = co_await build_link_regions(context);
    context.link_regions->keep(context.profile, graph_);
  }
  const std::optional<std::uint32_t> first = graph_->index_of(home_);
  if (!first) co_return;
  is_reached_.assign(graph_->regions.size(), false);
  is_reached_[*first] = true;
  reached_.push_back(*first);
  for (std::size_t next = 0; next < reached_.size(); ++next) {
    const std::uint32_t region = reached_[next];
    for (std::uint32_t index = graph_->exit_starts[region]; index < graph_->exit_starts[region + 1]; ++index) {
      const LinkRegions::Exit exit = graph_->exits[index];
      if ((exit.groups & context.barred_links) != 0 || is_reached_[exit.to]) continue;
      is_reached_[exit.to] = true;
      reached_.push_back(exit.to);
    }
  }
  co_await context.spend(static_cast<std::int64_t>(reached_.size() / 4));
}

Task<bool> Reach::joins(QueryContext& context, Cell start, Cell goal) {
  if (context.pause_after_loads && start.layer == goal.layer) co_await load_clusters_over(context, start, goal);
  if (context.walkable(start, goal)) co_return true;
  if (context.links == nullptr) co_return false;
  co_await spread(context, start);
  co_return includes(context, goal);
}

bool Reach::includes(const RegionKey& region) const {
  if (region == home_) return true;
  if (reached_.empty()) return false;
  const std::optional<std::uint32_t> index = graph_->index_of(region);
  return index && is_reached_[*index];
}

bool Reach::includes(QueryContext& context, Cell cell) const {
  const std::optional<RegionKey> region = context.region_at(cell);
  return region && includes(*region);
}

bool Reach::enters(QueryContext& context, ClusterCoord cluster, std::int32_t layer) const {
  if (lies_inside(home_, cluster, layer)) return true;
  const Sheet sheet = context.sheet(layer);
  const std::vector<std::uint32_t>& labels = context.view.cluster(sheet, cluster).entrance_labels;
  for (std::uint32_t entrance = 0; entrance < labels.size(); ++entrance) {
    const bool first_of_its_component = labels[entrance] == entrance;
    if (first_of_its_component && includes(region_of_entrance(context.view, sheet, cluster, entrance))) return true;
  }
  return std::any_of(reached_.begin(), reached_.end(),
                     [&](std::uint32_t region) { return lies_inside(graph_->regions[region], cluster, layer); });
}

}  // namespace overland::detail
