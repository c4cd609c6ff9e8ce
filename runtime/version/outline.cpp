// The baked areas count wherever a page has not been reshaped; elsewhere the page itself does.
#include "runtime/version/outline.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "chunks/pages/page_cells.hpp"

namespace overland::detail {
namespace {

// Drops rows or columns of pages from each side of an area for as long as they are reshaped throughout.
Rect trimmed(const Rect& area, const VersionParts& parts) {
  ClusterRange pages = clusters_over(area, Level::page);
  const auto reshaped = [&](ClusterRange line) {
    for (std::int64_t index = 0; index < line.size(); ++index)
      if (parts.reshaped.find(terrain_key(area.layer, line.at(index))) == nullptr) return false;
    return line.size() > 0 && pages.size() > 0;
  };
  ClusterCoord& first = pages.first;
  for (; reshaped({first, pages.width, 1}); ++first.y) --pages.height;
  for (; reshaped({first, 1, pages.height}); ++first.x) --pages.width;
  while (reshaped({{first.x, first.y + pages.height - 1, first.level}, pages.width, 1})) --pages.height;
  while (reshaped({{first.x + pages.width - 1, first.y, first.level}, 1, pages.height})) --pages.width;
  const Point origin = origin_of(first);
  return overlap(area, {origin.x, origin.y, pages.width * page_side, pages.height * page_side});
}

void add_baked_remains(const Rect& area, const VersionParts& parts, std::vector<Rect>& areas) {
  const auto add = [&](std::int32_t left, std::int32_t top, std::int32_t right, std::int32_t bottom) {
    const Rect part = overlap(area, {left, top, right - left, bottom - top});
    if (!part.empty()) areas.push_back(part);
  };
  const std::int32_t right = area.x + area.width;
  const ClusterRange pages = clusters_over(area, Level::page);
  std::int32_t top = area.y;
  for (std::int32_t row = pages.first.y; row < pages.first.y + pages.height; ++row) {
    const std::int32_t row_top = row * page_side;
    std::int32_t left = area.x;
    bool cut = false;
    parts.reshaped.for_each(terrain_key(area.layer, {pages.first.x, row}),
                            terrain_key(area.layer, {pages.first.x + pages.width - 1, row}),
                            [&](const PageKey& key, const Rect&) {
                              if (!std::exchange(cut, true)) add(area.x, top, right, row_top);
                              add(left, row_top, key.x * page_side, row_top + page_side);
                              left = (key.x + 1) * page_side;
                            });
    if (!cut) continue;
    top = row_top + page_side;
    add(left, row_top, right, top);
  }
  add(area.x, top, right, area.y + area.height);
}

// Runs of cells, each joined to the same run of the row above.
void add_cells(const Rect& extent, const TerrainPage& page, std::vector<Rect>& areas) {
  if (page.present.count() == cell_count(extent)) return areas.push_back(extent);
  std::map<std::int32_t, std::size_t> last_starting_at;
  for (std::int32_t y = extent.y; y < extent.y + extent.height; ++y) {
    for (std::int32_t x = extent.x; x < extent.x + extent.width; ++x) {
      const std::int32_t start = x;
      while (x < extent.x + extent.width && page.present[index_in_page({x, y})]) ++x;
      if (x == start) continue;
      const auto [last, is_new] = last_starting_at.emplace(start, areas.size());
      if (!is_new && areas[last->second].width == x - start &&
          areas[last->second].y + areas[last->second].height == y) {
        ++areas[last->second].height;
      } else {
        last->second = areas.size();
        areas.push_back({start, y, x - start, 1, extent.layer});
      }
    }
  }
}

}  // namespace

void Extent::include(const Rect& rect) {
  if (rect.empty()) return;
  bounds = enclose(bounds, rect);
  layers = std::max(layers, rect.layer + 1);
}

void set_extent(WorldInfo& info, const Extent& extent) {
  info.bounds = extent.bounds;
  info.layers = extent.layers;
  info.levels = number(top_clusters(extent.bounds).first.level) + 1;
}

Rect extent_of(const PageKey& key, const TerrainPage& page) {
  if (page.present.all()) return rect_of(key);
  Point least{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
  Point most{std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()};
  if (page.present.none()) return {};
  for_each_cell(rect_of(key), [&](Point point) {
    if (!page.present[index_in_page(point)]) return;
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  });
  return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1, key.sheet.layer};
}

Extent extent_of(const VersionParts& parts) {
  Extent extent;
  for (const Rect& area : parts.shared->manifest.areas) extent.include(trimmed(area, parts));
  parts.reshaped.for_each([&](const PageKey&, const Rect& cells) { extent.include(cells); });
  return extent;
}

std::vector<Rect> areas_of(const VersionParts& parts) {
  if (parts.reshaped.size() == 0) return parts.shared->manifest.areas;
  std::vector<Rect> areas;
  for (const Rect& area : parts.shared->manifest.areas) add_baked_remains(area, parts, areas);
  parts.reshaped.for_each([&](const PageKey& key, const Rect& cells) {
    Fetch fetch;
    if (!cells.empty()) add_cells(cells, terrain_in(parts.terrain.fetch(key, fetch)), areas);
  });
  return areas;
}

}  // namespace overland::detail
