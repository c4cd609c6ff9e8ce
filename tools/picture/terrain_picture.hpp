// The ground of a picture.
#pragma once
#include <overland/world.hpp>

#include "tools/picture/bitmap.hpp"
#include "tools/picture/viewport.hpp"

namespace overland::tools {

// Cells in the colours of their kinds, shaded by slope where there are heights. However large the area, it reads a
// bounded number of pages, and evicts them as it goes. Throws a Failure if one is damaged.
Bitmap draw_terrain(World& world, const Viewport& viewport, const Progress& progress = {});

}  // namespace overland::tools
