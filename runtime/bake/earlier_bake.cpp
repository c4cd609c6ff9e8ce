// A change makes stale the pages that are built from it: those around it or linked to it, level by level.
#include "runtime/bake/earlier_bake.hpp"

#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {
std::unique_ptr<EarlierBake> EarlierBake::open(const std::filesystem::path& file, const Manifest& next,
                                               const std::vector<Link>& links) {
  try {
    auto earlier = std::make_unique<EarlierBake>(file, next);
    if (earlier->manifest_.graph != next.graph || earlier->manifest_.moves != next.moves) return nullptr;
    earlier->note_links(links);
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

void EarlierBake::note_links(const std::vector<Link>& links) {
  const auto note = [this](const Link& link, bool differs) {
    const Square from = place_of(square_of(link.from, Level::page));
    const Square to = place_of(square_of(link.to, Level::page));
    if (from != to) linked_.emplace(from, to);
    if (!differs) return;
    // The end of a link may give its chunk more entrances.
    for (const Cell end : {link.from, link.to})
      for_each_square(grown(rect_of(end), chunk_side), Level::page,
                      [&](ClusterCoord page, const Rect&) { relinked_.insert(place_of(square_of(page, end.layer))); });
  };
  std::vector<bool> kept(links.size());
  for (std::uint64_t first = 0; manifest_.link_count > 0 && first <= manifest_.link_count; first += links_in_a_block) {
    const PagePtr block = archive_.page(link_list_key(LinkId{first}));
    for (const auto& [id, link] : std::get<LinkPage>(*block).links) {
      const std::size_t index = static_cast<std::size_t>(id) - 1;
      if (index < links.size() && links[index] == link) {
        kept[index] = true;
      } else {
        note(link, true);
      }
    }
  }
  for (std::size_t index = 0; index < links.size(); ++index) note(links[index], !kept[index]);
}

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

// Where arcs may join layers, those of one column go stale together.
Square EarlierBake::place_of(Square square) const {
  return manifest_.features.arcs() || next_.features.arcs() ? square_of(square.column(), 0) : square;
}

std::set<Square> EarlierBake::pages_near_changes(const CostRule& rule, const Coverage& next) const {
  std::set<Square> pages;
  const Features either{.walls = manifest_.features.edges() || next_.features.edges()};
  // A chunk's entrances follow from its own ground and its neighbours'.
  const auto add = [&](const Rect& changed) {
    for_each_square(grown(influence_of(changed, rule, either), chunk_side), Level::page,
                    [&](ClusterCoord page, const Rect&) { pages.insert(place_of(square_of(page, changed.layer))); });
  };
  for (const Rect& changed : changed_) add(changed);
  coverage_.for_each(terrain_key(0, {}), [&](const PageKey& key) {
    if (!next.has(key)) add(rect_of(key));
  });
  return pages;
}

void EarlierBake::add_linked(std::set<Square>& squares, Level level) const {
  std::vector<Square> ends;
  for (auto [one, other] : linked_) {
    while (one.level < level) std::tie(one, other) = std::pair(parent_of(one), parent_of(other));
    if (squares.contains(one) || squares.contains(other)) ends.insert(ends.end(), {one, other});
  }
  squares.insert(ends.begin(), ends.end());
}

void EarlierBake::turn_to(ProfileId profile, const Coverage& next) {
  const auto index = static_cast<std::size_t>(profile);
  const CostRule rule = resolve(next_.profiles[index], next_.kinds);
  same_rule_ = index < manifest_.profiles.size() && resolve(manifest_.profiles[index], manifest_.kinds) == rule;
  if (!same_rule_) return;
  stale_chunks_ = pages_near_changes(rule, next);
  add_linked(stale_chunks_, Level::page);
  stale_chunks_.insert(relinked_.begin(), relinked_.end());
  stale_clusters_.clear();
  // A cluster follows from its own children, and from those of each cluster that it touches or that a link leads to.
  std::set<Square> with_stale_children = stale_chunks_;
  for (Level level = Level::page; level <= next.top(); level = above(level)) {
    std::set<Square> stale = with_stale_children;
    add_linked(stale, level);
    for (const Square cluster : std::exchange(with_stale_children, {}))
      for (const Side side : all_sides) stale.insert(beside(cluster, side));
    for (const Square cluster : stale) with_stale_children.insert(parent_of(cluster));
    stale_clusters_.merge(stale);
  }
}

bool EarlierBake::reuse(const PageKey& key, Bytes& record) const {
  if (!same_rule_ || key.type == PageType::root || key.type == PageType::connections || !coverage_.has(key) ||
      (key.type == PageType::chunks ? stale_chunks_ : stale_clusters_).contains(place_of(key.square())))
    return false;
  try {
    record = archive_.record(key);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace overland::detail
