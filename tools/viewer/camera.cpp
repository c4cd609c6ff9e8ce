// Converts between pixels and cells, and keeps the view on the world.
#include "tools/viewer/camera.hpp"

#include <algorithm>
#include <cmath>

namespace overland::tools::viewer {
namespace {

constexpr double closest_scale = 64;
constexpr double fitted_share = 0.96;   // of the window that the whole world fills
constexpr double farthest_share = 0.5;  // of the fitting scale

std::int32_t coordinate_of(double place) {
  return static_cast<std::int32_t>(std::clamp(std::floor(place), -coordinate_limit - 1.0, coordinate_limit + 1.0));
}

}  // namespace

void Camera::frame(Pixel top_left, Pixel bottom_right, const Rect& bounds) {
  top_left_ = top_left;
  bottom_right_ = {std::max(bottom_right.x, top_left.x + 1), std::max(bottom_right.y, top_left.y + 1)};
  bounds_ = bounds;
  keep_within_bounds();
}

double Camera::fitting_scale() const {
  return std::min({closest_scale, fitted_share * (bottom_right_.x - top_left_.x) / std::max(bounds_.width, 1),
                   fitted_share * (bottom_right_.y - top_left_.y) / std::max(bounds_.height, 1)});
}

void Camera::fit() {
  centre_ = {bounds_.x + bounds_.width / 2.0, bounds_.y + bounds_.height / 2.0};
  scale_ = fitting_scale();
}

void Camera::keep_within_bounds() {
  centre_.x = std::clamp<double>(centre_.x, bounds_.x, bounds_.x + bounds_.width);
  centre_.y = std::clamp<double>(centre_.y, bounds_.y, bounds_.y + bounds_.height);
}

void Camera::pan(double right_pixels, double down_pixels) {
  centre_.x += right_pixels / scale_;
  centre_.y += down_pixels / scale_;
  keep_within_bounds();
}

void Camera::zoom(double factor, Pixel anchor) {
  const Vec2 point = point_at(anchor);
  scale_ = std::clamp(scale_ * factor, farthest_share * fitting_scale(), closest_scale);
  const Pixel moved = pixel_of(point);
  pan(moved.x - anchor.x, moved.y - anchor.y);
}

Pixel Camera::middle() const { return {(top_left_.x + bottom_right_.x) / 2, (top_left_.y + bottom_right_.y) / 2}; }

bool Camera::shows(Pixel pixel) const {
  return pixel.x >= top_left_.x && pixel.y >= top_left_.y && pixel.x < bottom_right_.x && pixel.y < bottom_right_.y;
}

Pixel Camera::pixel_of(Vec2 point) const {
  return {middle().x + (point.x - centre_.x) * scale_, middle().y + (point.y - centre_.y) * scale_};
}

Vec2 Camera::point_at(Pixel pixel) const {
  return {centre_.x + (pixel.x - middle().x) / scale_, centre_.y + (pixel.y - middle().y) / scale_};
}

Cell Camera::cell_at(Pixel pixel, std::int32_t layer) const {
  const Vec2 point = point_at(pixel);
  return {coordinate_of(point.x), coordinate_of(point.y), layer};
}

Rect Camera::visible(std::int32_t layer) const {
  const Cell first = cell_at(top_left_, layer);
  const Cell last = cell_at(bottom_right_, layer);
  const std::int32_t x = std::max(first.x, bounds_.x);
  const std::int32_t y = std::max(first.y, bounds_.y);
  return {x, y, std::min(last.x + 1, bounds_.x + bounds_.width) - x,
          std::min(last.y + 1, bounds_.y + bounds_.height) - y, layer};
}

}  // namespace overland::tools::viewer
