// What the tile layers show. However far the zoom, a tile reads at most one page for each of its texels.
#pragma once
#include <memory>

#include <overland/query.hpp>
#include <overland/snapshot.hpp>

#include "runtime/inspect/inspect.hpp"
#include "tools/viewer/tile.hpp"

namespace overland::tools::viewer {

// The colour of each kind. Gaps in the terrain are clear.
TilePainter terrain_painter(const Snapshot& snapshot, std::int32_t layer);
// A colour for each connected set of cells.
TilePainter region_painter(const Snapshot& snapshot, detail::Sheet sheet);
// A shade on the cells where the profile cannot stand.
TilePainter clearance_painter(const Snapshot& snapshot, detail::Sheet sheet);
// The corridor of a search, and its open and closed cells.
TilePainter trace_painter(std::shared_ptr<const Trace> trace, std::int32_t layer);

}  // namespace overland::tools::viewer
