// Brings the graph of a sheet back in step with its terrain, touching only what changed.
#include "hpa/graph/repair.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

template <class Staleness>
using Worklist = std::map<ClusterCoord, Staleness>;

bool border_moved(const EntranceGraph& old, const EntranceGraph& fresh, Side side) {
  return !std::ranges::equal(border_of(old, side), border_of(fresh, side));
}

// One repair of one sheet. Each level is redone in two rounds: the squares whose inside changed, then those of their
// neighbours whose entrances moved as a result.
class Repair {
 public:
  Repair(PageDraft& draft, const JobPool& jobs, const GraphSpec& spec, std::span<std::unique_ptr<PageBuilder>> builders)
      : draft_(draft), jobs_(jobs), spec_(spec), builders_(builders) {}

  RepairReport run(const Rect& old_bounds, std::span<const Rect> changed) {
    const ClusterRange old_top = top_clusters(old_bounds);
    const ClusterRange top = top_clusters(spec_.bounds);
    if (old_top.first.level > top.first.level)
      for (std::int64_t i = 0; i < old_top.size(); ++i) take_away(old_top.at(i), top.first.level);

    redo_all(stale_grounds(changed));
    redo_all(std::exchange(moved_chunks_, {}));
    for (Level level = Level::page; level <= top.first.level; level = above(level)) {
      if (below(level) == old_top.first.level)  // the world has grown a level
        for (std::int64_t i = 0; i < old_top.size(); ++i) parents_[parent_of(old_top.at(i))] = every_side;
      const Worklist<SideSet> stale = std::exchange(parents_, {});
      redo_all(stale);
      std::erase_if(moved_clusters_, [&stale](const auto& moved) { return stale.contains(moved.first); });
      redo_all(std::exchange(moved_clusters_, {}));
      moved_clusters_.clear();
    }
    if (!parents_.empty() || top != old_top) {
      const PageKey key = root_key(spec_.sheet);
      store(key, builder(0).build(draft_, spec_, key));
    }
    std::ranges::sort(report_.changed_chunks);
    return std::move(report_);
  }

 private:
  [[nodiscard]] Worklist<StaleChunks> stale_grounds(std::span<const Rect> changed) const {
    Worklist<StaleChunks> stale;
    for (const Rect& rect : changed) {
      if (rect.empty()) continue;
      const ClusterRange chunks = clusters_over(influence_of(rect, spec_.rule), Level::chunk);
      for (std::int64_t i = 0; i < chunks.size(); ++i)
        stale[parent_of(chunks.at(i))].grounds |= 1U << index_in_parent(chunks.at(i));
    }
    return stale;
  }

  // Removes a cluster above the top level, and those under it that are too.
  void take_away(ClusterCoord cluster, Level top) {
    const PageKey key = cluster_key(spec_.sheet, cluster);
    if (cluster.level == top || !fetch(key)) return;
    draft_.put(key, nullptr);
    for (int child = 0; child < cluster_children; ++child) take_away(child_of(cluster, child), top);
  }

  template <class Staleness>
  void redo_all(const Worklist<Staleness>& worklist) {
    if (worklist.empty()) return;
    const std::vector<std::pair<ClusterCoord, Staleness>> items(worklist.begin(), worklist.end());
    jobs_.for_each(items.size(), [&](std::size_t item, std::size_t slot) {
      redo(builder(slot), items[item].first, items[item].second);
    });
  }

  void redo(PageBuilder& with, ClusterCoord page, const StaleChunks& stale) {
    const PageKey key = chunks_key(spec_.sheet, page);
    const PagePtr held = fetch(key);
    const auto& old = std::get<ChunkPage>(held ? *held : blank_page(key.type));
    ChunkPage fresh = with.rebuild_chunks(draft_, spec_, page, old, stale);
    if (note_changes(page, old, fresh)) store(key, std::make_shared<Page>(std::move(fresh)));
  }

  void redo(PageBuilder& with, ClusterCoord cluster, SideSet stale) {
    const PageKey key = cluster_key(spec_.sheet, cluster);
    const PagePtr held = fetch(key);
    const auto& old = std::get<ClusterPage>(held ? *held : blank_page(key.type));
    ClusterPage fresh = with.rebuild_cluster(draft_, spec_, cluster, old, stale);
    if (fresh == old) return;
    note_changes(cluster, old, fresh);
    store(key, std::make_shared<Page>(std::move(fresh)));
  }

  // Returns whether there are any.
  bool note_changes(ClusterCoord page, const ChunkPage& old, const ChunkPage& fresh) {
    const std::scoped_lock lock(notes_);
    bool any = false;
    for (int index = 0; index < cluster_children; ++index) {
      const Chunk& before = old.chunks[index];
      const Chunk& after = fresh.chunks[index];
      if (before == after) continue;
      any = true;
      const ClusterCoord chunk = child_of(page, index);
      const bool graph_changed = before.graph != after.graph;
      report_.graph_changed |= graph_changed;
      if (graph_changed || before.ground.range != after.ground.range) parents_[page] = every_side;
      if (before.ground == after.ground) continue;
      report_.changed_chunks.push_back(as_chunk(chunk));
      for (const Side side : all_sides) {
        const ClusterCoord next = beside(chunk, side);
        if (parent_of(next) != page && border_moved(before.graph, after.graph, side))
          moved_chunks_[parent_of(next)].sides[index_in_parent(next)] |= 1U << opposite(side);
      }
    }
    return any;
  }

  void note_changes(ClusterCoord cluster, const ClusterPage& old, const ClusterPage& fresh) {
    const std::scoped_lock lock(notes_);
    if (old.graph != fresh.graph || old.entrance_labels != fresh.entrance_labels || old.range != fresh.range)
      parents_[parent_of(cluster)] = every_side;
    for (const Side side : all_sides)
      if (border_moved(old.graph, fresh.graph, side)) moved_clusters_[beside(cluster, side)] |= 1U << opposite(side);
  }

  [[nodiscard]] PagePtr fetch(const PageKey& key) const {
    Fetch blocking;
    return draft_.fetch(key, blocking);
  }

  void store(const PageKey& key, PagePtr page) {
    draft_.put(key, *page == blank_page(key.type) ? nullptr : std::move(page));
  }

  PageBuilder& builder(std::size_t slot) {
    if (!builders_[slot]) builders_[slot] = std::make_unique<PageBuilder>();
    return *builders_[slot];
  }

  PageDraft& draft_;
  const JobPool& jobs_;
  const GraphSpec& spec_;
  std::span<std::unique_ptr<PageBuilder>> builders_;

  std::mutex notes_;  // guards what follows while a round runs
  RepairReport report_;
  Worklist<StaleChunks> moved_chunks_;
  Worklist<SideSet> moved_clusters_;
  Worklist<SideSet> parents_;  // of the squares that changed on the level being redone
};

}  // namespace

RepairReport Repairer::repair(PageDraft& draft, const JobPool& jobs, const GraphSpec& spec, const Rect& old_bounds,
                              std::span<const Rect> changed) {
  builders_.resize(std::max(builders_.size(), jobs.width()));
  return Repair(draft, jobs, spec, builders_).run(old_bounds, changed);
}

}  // namespace overland::detail
