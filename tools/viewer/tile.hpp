// The squares in which pictures of the world are made, at every zoom.
#pragma once
#include <compare>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include <overland/cell.hpp>

#include "tools/picture/palette.hpp"

namespace overland::tools::viewer {

inline constexpr int tile_shift = 7;
inline constexpr int tile_side = 1 << tile_shift;  // in texels
inline constexpr int farthest_zoom = 22;           // a tile's side still fits in 32 bits

struct TileKey {
  int zoom = 0;  // a texel is 2^zoom cells wide
  std::int32_t x = 0;
  std::int32_t y = 0;

  [[nodiscard]] constexpr Rect rect() const {
    const std::int32_t side = tile_side << zoom;
    return {x * side, y * side, side, side};
  }
  friend constexpr auto operator<=>(const TileKey&, const TileKey&) = default;
};

// A draft is a quick, coarse picture to show until the full one is ready.
enum class Quality : std::uint8_t { none, draft, full };

// Row by row, or empty if all are clear.
using Texels = std::vector<Colour>;

// Runs in the background, so it holds copies of what it reads.
using TilePainter = std::function<Texels(TileKey key, Quality quality, const std::stop_token& stop)>;

}  // namespace overland::tools::viewer
