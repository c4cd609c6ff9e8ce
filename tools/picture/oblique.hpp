// All the floors of a world in one picture, as seen from a slant above.
#pragma once
#include <span>

#include <overland/snapshot.hpp>

#include "tools/picture/overlays.hpp"

namespace overland::tools {

// Heights are drawn twice as tall as they are, so that floors part. Throws a Failure if the area is too large.
Bitmap draw_oblique(const Snapshot& snapshot, const Rect& area, int side, ProfileId profile,
                    std::span<const Route> routes);

}  // namespace overland::tools
