// Rectangles that one query should avoid.
#pragma once
#include <span>
#include <string_view>

#include <overland/overlay.hpp>

namespace overland::tools {

// X,Y,W,H,EXTRA or X,Y,W,H,LAYER,EXTRA, where EXTRA is a number or `blocked`. Throws a Failure.
Zone parse_avoided(std::string_view text);
// The world with those zones, for one profile. Throws a Failure.
Snapshot with_avoided(const World& world, std::span<const Zone> zones, ProfileId profile);

}  // namespace overland::tools
