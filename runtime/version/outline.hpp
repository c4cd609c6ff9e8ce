// Where a version has terrain, once edits have added some and taken some away.
#pragma once
#include <vector>

#include "runtime/version/version_parts.hpp"

namespace overland::detail {

struct Extent {
  Rect bounds;
  int layers = 0;

  void include(const Rect& rect);
  friend bool operator==(const Extent&, const Extent&) = default;
};

void set_extent(WorldInfo& info, const Extent& extent);

// The rectangle around the cells of a page that are terrain.
Rect extent_of(const PageKey& key, const TerrainPage& page);
// It reads no page, and takes time in line with the areas and the reshaped pages.
Extent extent_of(const VersionParts& parts);
// Rectangles that cover the terrain and nothing else.
std::vector<Rect> areas_of(const VersionParts& parts);

}  // namespace overland::detail
