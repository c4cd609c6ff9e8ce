// Every graph page is a pure function of the pages below it. Baking, repair and verification all go through here.
#include "hpa/graph/build.hpp"

#include <utility>

#include "hpa/graph/chunk_graph.hpp"
#include "hpa/graph/components.hpp"
#include "hpa/graph/interior.hpp"
#include "hpa/graph/thinning.hpp"

namespace overland::detail {
namespace {

constexpr bool holds(unsigned set, int member) { return (set >> member & 1) != 0; }

// How much dearer than the best a way through a cluster may be and still widen its passage.
std::uint32_t passage_slack(Level level, CostRange range) {
  return level == Level::page ? 0 : std::min(side_of(level) / 32, 1 << 16) * straight_ticks * range.least;
}

void measure(ClusterPage& page, Level level, Interior& interior, std::span<const std::uint32_t> places) {
  const std::size_t count = places.size();
  if (count == 0 || count > matrix_node_limit || !interior.measurable()) return;
  interior.measure_from(places);
  std::vector<std::uint32_t> matrix(count * count + matrix_padding, no_way);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < count; ++b) {
      matrix[a * count + b] = interior.distance(b, a);
      const bool too_long = matrix[a * count + b] >= no_way && page.entrance_labels[a] == page.entrance_labels[b];
      if (too_long) return;
    }
  }
  page.graph.matrix = std::move(matrix);
  page.passages = interior.passages(passage_slack(level, page.range));
}

RootPage build_root(PageView& view, const GraphSpec& spec) {
  RootPage root;
  root.children = top_clusters(spec.bounds);
  std::vector<BorderLabels> labelled;
  for (std::int64_t child = 0; child < root.children.size(); ++child) {
    const ClusterPage& page = view.cluster(spec.sheet, root.children.at(child));
    labelled.push_back(border_labels(page));
    root.range.include(page.range);
    view.relieve();
  }
  if (root.range.empty()) return {};
  root.components = join(labelled, root.children.width);
  name_by_entrances(root.components, {});
  return root;
}

}  // namespace

struct PageBuilder::Parts {
  PageView view;
  ChunkGrapher grapher;
  Interior inside;
  Interior outside;

  // Chooses anew the entrances on one side of a chunk, and returns the chunks of the page that this changed.
  unsigned redo_border(const GraphSpec& spec, ClusterCoord chunk, Side side, ChunkPage& page) {
    const ClusterCoord next = beside(chunk, side);
    const int index = index_in_parent(chunk);
    Chunk& here = page.chunks[index];
    if (parent_of(next) != parent_of(chunk)) {
      const Ground beyond =
          here.ground.edge(side) == 0 ? Ground{} : derive_ground(view, spec.rule, as_chunk(next), spec.sheet.layer);
      return set_border(here.graph, side, grapher.choose_entrances(here.ground, beyond, side, spec.moves)) ? 1U << index
                                                                                                           : 0;
    }
    Chunk& there = page.chunks[index_in_parent(next)];
    const Border& border = grapher.choose_entrances(here.ground, there.ground, side, spec.moves);
    set_border(there.graph, opposite(side), border);
    return set_border(here.graph, side, border) ? 1U << index | 1U << index_in_parent(next) : 0;
  }

  Border cluster_border(const GraphSpec& spec, ClusterCoord cluster, Side side) {
    Border crossings = inside.crossings(side);
    if (is_sparse(crossings, cluster.level)) return crossings;
    view.relieve();
    inside.load(view, spec.sheet, cluster);
    outside.load(view, spec.sheet, beside(cluster, side));
    return thin(crossings, cluster.level, inside, outside);
  }
};

PageBuilder::PageBuilder() : parts_(std::make_unique<Parts>()) {}
PageBuilder::~PageBuilder() = default;

PagePtr PageBuilder::build(const PageSet& pages, const GraphSpec& spec, const PageKey& key) {
  if (key.type == PageType::chunks)
    return std::make_shared<Page>(rebuild_chunks(pages, spec, key.cluster(), {}, {.grounds = 0xFFFF}));
  if (key.type == PageType::cluster)
    return std::make_shared<Page>(rebuild_cluster(pages, spec, key.cluster(), {}, every_side));
  const PageLoan loan(parts_->view, pages);
  return std::make_shared<Page>(build_root(parts_->view, spec));
}

// Grounds first, then the borders of those that changed, then the matrices that either touched.
ChunkPage PageBuilder::rebuild_chunks(const PageSet& pages, const GraphSpec& spec, ClusterCoord page,
                                      const ChunkPage& old, const StaleChunks& stale) {
  const PageLoan loan(parts_->view, pages);
  ChunkPage fresh = old;
  std::array<SideSet, cluster_children> sides = stale.sides;
  unsigned changed = 0;
  for (int index = 0; index < cluster_children; ++index) {
    if (!holds(stale.grounds, index)) continue;
    Ground ground = derive_ground(parts_->view, spec.rule, as_chunk(child_of(page, index)), spec.sheet.layer);
    if (ground == old.chunks[index].ground) continue;
    for (const Side side : all_sides)
      if (!keeps_entrances(old.chunks[index].ground, ground, side)) sides[index] |= 1U << side;
    fresh.chunks[index].ground = std::move(ground);
    changed |= 1U << index;
  }
  for (int index = 0; index < cluster_children; ++index) {
    const ClusterCoord chunk = child_of(page, index);
    for (const Side side : all_sides) {
      if (!holds(sides[index], side)) continue;
      changed |= parts_->redo_border(spec, chunk, side, fresh);
      const ClusterCoord next = beside(chunk, side);
      if (parent_of(next) == page) sides[index_in_parent(next)] &= ~(1U << opposite(side));
    }
  }
  for (int index = 0; index < cluster_children; ++index)
    if (holds(changed, index)) parts_->grapher.measure(fresh.chunks[index], spec.moves);
  return fresh;
}

ClusterPage PageBuilder::rebuild_cluster(const PageSet& pages, const GraphSpec& spec, ClusterCoord cluster,
                                         const ClusterPage& old, SideSet stale) {
  const PageLoan loan(parts_->view, pages);
  Interior& inside = parts_->inside;
  inside.load(parts_->view, spec.sheet, cluster);
  ClusterPage page;
  page.range = inside.range();
  if (page.range.empty()) return page;

  for (const Side side : all_sides) {
    if (holds(stale, side)) {
      set_border(page.graph, side, parts_->cluster_border(spec, cluster, side));
    } else {
      set_border(page.graph, side, border_of(old.graph, side));
    }
  }
  const std::vector<std::uint32_t> places = inside.places_of(page.graph.entrances);
  page.components = inside.components();
  name_by_entrances(page.components, places);
  for (const std::uint32_t place : places) page.entrance_labels.push_back(page.components.labels[place]);
  measure(page, cluster.level, inside, places);
  return page;
}

}  // namespace overland::detail
