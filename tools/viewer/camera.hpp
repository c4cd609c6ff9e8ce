// Which part of the world shows where in the window.
#pragma once
#include <overland/cell.hpp>

namespace overland::tools::viewer {

// A place in the window, in its pixels.
struct Pixel {
  double x = 0;
  double y = 0;
};

class Camera {
 public:
  // The part of the window that shows the map, and the world's bounds. The centre stays within those.
  void frame(Pixel top_left, Pixel bottom_right, const Rect& bounds);
  void fit();
  void pan(double right_pixels, double down_pixels);
  // Keeps what is under `anchor` in its place.
  void zoom(double factor, Pixel anchor);

  // Pixels for each cell.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] Vec2 centre() const { return centre_; }
  [[nodiscard]] Pixel middle() const;
  [[nodiscard]] bool shows(Pixel pixel) const;
  [[nodiscard]] Pixel pixel_of(Vec2 point) const;
  [[nodiscard]] Vec2 point_at(Pixel pixel) const;
  // At most a little beyond the limit of coordinates, however far the pixel is.
  [[nodiscard]] Cell cell_at(Pixel pixel, std::int32_t layer) const;
  // The cells of the world that can be seen.
  [[nodiscard]] Rect visible(std::int32_t layer) const;

 private:
  [[nodiscard]] double fitting_scale() const;
  void keep_within_bounds();

  Pixel top_left_;
  Pixel bottom_right_;
  Rect bounds_;
  Vec2 centre_;
  double scale_ = 1;
};

constexpr Vec2 centre_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

}  // namespace overland::tools::viewer
