// The part of a generated terrain that is being drawn.
#pragma once
#include <algorithm>
#include <cstddef>
#include <functional>

#include <overland/terrain.hpp>

namespace overland::tools {

struct Canvas {
  Rect rect{};
  Kind* first = nullptr;
  std::ptrdiff_t stride = 0;

  [[nodiscard]] std::int32_t right() const { return rect.x + rect.width; }
  [[nodiscard]] std::int32_t bottom() const { return rect.y + rect.height; }
  [[nodiscard]] Kind& at(std::int32_t x, std::int32_t y) const { return first[(y - rect.y) * stride + (x - rect.x)]; }

  // Calls `visit(kind, x, y)` for each cell of `area` that is on the canvas.
  template <class Visit>
  void each(const Rect& area, Visit&& visit) const {
    const std::int32_t left = std::max(area.x, rect.x);
    const std::int32_t end_x = std::min(area.x + area.width, right());
    const std::int32_t end_y = std::min(area.y + area.height, bottom());
    if (left >= end_x) return;
    for (std::int32_t y = std::max(area.y, rect.y); y < end_y; ++y) {
      Kind* cell = &at(left, y);
      for (std::int32_t x = left; x < end_x; ++x) visit(*cell++, x, y);
    }
  }
  void fill(const Rect& area, Kind kind) const {
    each(area, [kind](Kind& cell, std::int32_t, std::int32_t) { cell = kind; });
  }
};

// Sets every cell of a canvas. It may be called from several threads at once.
using Painter = std::function<void(const Canvas&)>;

}  // namespace overland::tools
