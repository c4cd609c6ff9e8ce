// A change makes stale the pages that are built from it: those around it, level by level.
#include "runtime/bake/earlier_bake.hpp"

#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {
namespace {

Rect grown(const Rect& rect, std::int32_t margin) {
  return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin, rect.layer};
}

}  // namespace

std::unique_ptr<EarlierBake> EarlierBake::open(const std::filesystem::path& file, const Manifest& next) {
  try {
    auto earlier = std::make_unique<EarlierBake>(file, next);
    if (earlier->manifest_.graph != next.graph || earlier->manifest_.moves != next.moves) return nullptr;
    return earlier;
  } catch (const Failure&) {
    return nullptr;
  }
}

EarlierBake::EarlierBake(const std::filesystem::path& file, const Manifest& next)
    : next_(next),
      archive_(RecordFile::open(file, FileRole::world)),
      manifest_(archive_.world_manifest()),
      coverage_(manifest_.areas) {}

void EarlierBake::compare(const PageKey& key, const TerrainPage& page, const Bytes& record) {
  Rect changed;
  try {
    if (coverage_.has(key) && archive_.record(key) == record) return;
    const PagePtr old = coverage_.has(key) ? archive_.page(key) : nullptr;
    for (const Rect& part : differences(rect_of(key), terrain_in(old), page)) changed = enclose(changed, part);
  } catch (const Failure&) {
    changed = rect_of(key);
  }
  changed.layer = key.sheet.layer;
  const std::lock_guard lock(mutex_);
  if (!changed.empty()) changed_.push_back(changed);
}

void EarlierBake::turn_to(ProfileId profile, const Coverage& next) {
  const auto index = static_cast<std::size_t>(profile);
  const CostRule rule = resolve(next_.profiles[index], next_.kinds);
  same_rule_ = index < manifest_.profiles.size() && resolve(manifest_.profiles[index], manifest_.kinds) == rule;
  stale_.clear();
  if (!same_rule_) return;
  const auto mark = [&](const Rect& changed) {
    mark_stale(sheet_of(profile, changed.layer), influence_of(changed, rule), next.top());
  };
  for (const Rect& changed : changed_) mark(changed);
  // Of the pages that have gone, only those next to what remains can matter to it.
  next.for_each(terrain_key(0, {}), [&](const PageKey& kept) {
    for_each_square(grown(rect_of(kept), 1), Level::page, [&](ClusterCoord page, const Rect&) {
      const PageKey key = terrain_key(kept.sheet.layer, page);
      if (coverage_.has(key) && !next.has(key)) mark(rect_of(key));
    });
  });
  for (Level level = above(Level::page); level <= next.top(); level = above(level)) {
    next.for_each(cluster_key({profile}, {0, 0, level}), [&](const PageKey& key) {
      for (int child = 0; child < cluster_children; ++child) {
        const PageKey below = cluster_key(key.sheet, child_of(key.cluster(), child));
        if (coverage_.has(below) && !next.has(below)) mark_above(below, next.top());
      }
    });
  }
}

void EarlierBake::mark_stale(Sheet sheet, const Rect& cells, Level top) {
  // A chunk's entrances follow from its own costs and its neighbours'.
  for_each_square(grown(cells, chunk_side), Level::page, [&](ClusterCoord page, const Rect&) {
    if (stale_.insert(chunks_key(sheet, page)).second) mark_above(chunks_key(sheet, page), top);
  });
}

// A cluster follows from its own children and its neighbours'.
void EarlierBake::mark_above(const PageKey& key, Level top) {
  if (key.type == PageType::cluster && key.level >= top) return;
  const ClusterCoord parent = key.type == PageType::chunks ? key.cluster() : parent_of(key.cluster());
  for (const ClusterCoord cluster :
       {parent, beside(parent, east), beside(parent, south), beside(parent, west), beside(parent, north)}) {
    if (stale_.insert(cluster_key(key.sheet, cluster)).second) mark_above(cluster_key(key.sheet, cluster), top);
  }
}

bool EarlierBake::reuse(const PageKey& key, Bytes& record) const {
  if (!same_rule_ || key.type == PageType::root || !coverage_.has(key) || stale_.contains(key)) return false;
  try {
    record = archive_.record(key);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace overland::detail
