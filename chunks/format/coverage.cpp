// A sweep down each layer merges the areas into bands of runs.
#include "chunks/format/coverage.hpp"

#include <algorithm>
#include <limits>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

constexpr std::uint64_t page_limit = std::uint64_t{1} << 28;
// Areas that are both many and tall make the sweep quadratic.
constexpr std::uint64_t sweep_limit = std::uint64_t{1} << 25;

}  // namespace

Coverage::Coverage(std::span<const Rect> areas, bool arcs) : arcs_(arcs) {
  for (const Rect& area : areas) {
    bounds_ = enclose(bounds_, area);
    layers_ = std::max(layers_, area.layer + 1);
  }
  top_ = top_clusters(bounds_).first.level;
  std::uint64_t work_left = sweep_limit;
  for (Level level = Level::page; level <= top_; level = above(level)) {
    std::vector<std::vector<ClusterRange>> ranges(layers_);
    for (const Rect& area : areas) ranges[area.layer].push_back(clusters_over(area, level));
    for (std::vector<ClusterRange>& layer : ranges) bands_.push_back(bands_of(std::move(layer), work_left));
  }
  if (count(Level::page) > page_limit)
    throw Failure(ErrorCode::over_limit, "the terrain covers more than 2^28 pages of 128 by 128 cells");
}

Coverage::Bands Coverage::bands_of(std::vector<ClusterRange> ranges, std::uint64_t& work_left) {
  std::ranges::sort(ranges, std::greater(), [](const ClusterRange& range) { return range.first.y; });
  Bands bands;
  std::vector<ClusterRange> active;
  for (std::int32_t row = 0; !ranges.empty() || !active.empty();) {
    if (active.empty()) row = ranges.back().first.y;
    for (; !ranges.empty() && ranges.back().first.y == row; ranges.pop_back()) active.push_back(ranges.back());
    if (active.size() > work_left) throw Failure(ErrorCode::over_limit, "too many areas share the same rows");
    work_left -= active.size();

    Band band{{row, ranges.empty() ? std::numeric_limits<std::int32_t>::max() : ranges.back().first.y}, {}};
    std::ranges::sort(active, {}, [](const ClusterRange& range) { return range.first.x; });
    for (const ClusterRange& range : active) {
      band.rows.end = std::min(band.rows.end, range.first.y + range.height);
      if (band.columns.empty() || band.columns.back().end < range.first.x)
        band.columns.push_back({range.first.x, range.first.x});
      band.columns.back().end = std::max(band.columns.back().end, range.first.x + range.width);
    }
    row = band.rows.end;
    std::erase_if(active, [row](const ClusterRange& range) { return range.first.y + range.height == row; });
    bands.push_back(std::move(band));
  }
  return bands;
}

const Coverage::Bands& Coverage::bands(Level level, int layer) const {
  return bands_[(number(level) - 1) * layers_ + layer];
}

bool Coverage::has(const PageKey& key) const {
  if (key.type != PageType::connections) return has_on_layer(key, key.sheet.layer);
  if (key.level == Level::root) return arcs_ && layers_ > 0;
  for (int layer = 0; arcs_ && layer < layers_; ++layer)
    if (has_on_layer(key, layer)) return true;
  return false;
}

bool Coverage::has_on_layer(const PageKey& key, int layer) const {
  if (layer >= layers_ || key.level > top_ || key.level < Level::page) return false;
  if (key.type == PageType::root) return true;
  const Bands& all = bands(key.level, layer);
  const auto band = std::ranges::upper_bound(all, key.y, {}, [](const Band& each) { return each.rows.end; });
  if (band == all.end() || key.y < band->rows.first) return false;
  const auto run = std::ranges::upper_bound(band->columns, key.x, {}, &Run::end);
  return run != band->columns.end() && key.x >= run->first;
}

std::uint64_t Coverage::count(Level level) const {
  std::uint64_t clusters = 0;
  for (int layer = 0; layer < layers_; ++layer)
    for (const Band& band : bands(level, layer))
      for (const Run& run : band.columns)
        clusters += static_cast<std::uint64_t>(std::int64_t{band.rows.end - band.rows.first} * (run.end - run.first));
  return clusters;
}

void Coverage::for_each(const PageKey& like, const KeyVisitor& visit) const {
  if (like.level == Level::root) {
    if (has(like)) visit(like);
    return;
  }
  // A column is visited with the lowest layer that has it.
  const KeyVisitor visit_column = [&](const PageKey& key) {
    for (int lower = 0; lower < key.sheet.layer; ++lower)
      if (has_on_layer(key, lower)) return;
    visit(connections_key(key.sheet.profile, key.cluster()));
  };
  for (Rect layer = bounds_; layer.layer < layers_; ++layer.layer)
    for_each_in(layer, like, like.type == PageType::connections ? visit_column : visit);
}

void Coverage::for_each_in(const Rect& rect, const PageKey& like, const KeyVisitor& visit) const {
  if (rect.layer >= layers_) return;
  PageKey key = like;
  key.sheet = sheet_of(like.sheet.profile, rect.layer);
  if (key.type == PageType::root) return visit(key);
  const ClusterRange range = clusters_over(rect, key.level);
  for (const Band& band : bands(key.level, rect.layer)) {
    const std::int32_t end_row = std::min(band.rows.end, range.first.y + range.height);
    for (key.y = std::max(band.rows.first, range.first.y); key.y < end_row; ++key.y) {
      for (const Run& run : band.columns) {
        const std::int32_t end_column = std::min(run.end, range.first.x + range.width);
        for (key.x = std::max(run.first, range.first.x); key.x < end_column; ++key.x) visit(key);
      }
    }
  }
}

std::vector<PageKey> Coverage::graph_stages(ProfileId profile) const {
  std::vector<PageKey> stages{chunks_key({profile}, {})};
  for (Level level = Level::page; level <= top_; level = above(level)) {
    stages.push_back(cluster_key({profile}, {0, 0, level}));
    if (arcs_) stages.push_back(connections_key(profile, {0, 0, level}));
  }
  stages.push_back(root_key({profile}));
  if (arcs_) stages.push_back(connections_key(profile, root_column));
  return stages;
}

std::uint64_t Coverage::graph_pages() const {
  std::uint64_t pages = count(Level::page) + static_cast<std::uint64_t>(layers_);
  for (Level level = Level::page; level <= top_; level = above(level)) pages += count(level);
  for (const PageKey& stage : graph_stages({}))
    if (stage.type == PageType::connections) for_each(stage, [&pages](const PageKey&) { ++pages; });
  return pages;
}

}  // namespace overland::detail
