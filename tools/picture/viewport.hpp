// Which cells a picture shows, and where.
#pragma once
#include <algorithm>
#include <cmath>

#include <overland/cell.hpp>

namespace overland::tools {

struct Viewport {
  Rect area;
  double scale = 1;  // pixels to a cell

  // At most `side` pixels each way. A cell that is enlarged gets a whole number of pixels.
  static Viewport fitting(const Rect& area, int side) {
    constexpr double largest_cell = 64;
    const double scale = 1.0 * side / std::max(area.width, area.height);
    return {area, scale >= 2 ? std::min(std::floor(scale), largest_cell) : scale};
  }

  [[nodiscard]] int width() const { return pixels_for(area.width); }
  [[nodiscard]] int height() const { return pixels_for(area.height); }
  [[nodiscard]] Vec2 pixel_of(Vec2 point) const { return {(point.x - area.x) * scale, (point.y - area.y) * scale}; }
  [[nodiscard]] Vec2 centre_of(Cell cell) const { return pixel_of({cell.x + 0.5, cell.y + 0.5}); }

 private:
  [[nodiscard]] int pixels_for(std::int32_t cells) const {
    return std::max(1, static_cast<int>(std::lround(cells * scale)));
  }
};

}  // namespace overland::tools
