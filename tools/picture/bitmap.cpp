// Antialiased shapes.
#include "tools/picture/bitmap.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace overland::tools {
namespace {

Vec2 between(Vec2 from, Vec2 to, double share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

double distance(Vec2 a, Vec2 b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

// The pixels from `low` up to `high` that lie on an axis of this length.
std::pair<int, int> span_within(double low, double high, int length) {
  return {static_cast<int>(std::clamp<double>(low, 0, length)), static_cast<int>(std::clamp<double>(high, 0, length))};
}

}  // namespace

Bitmap::Bitmap(int width, int height, Colour background)
    : width_(width), height_(height), pixels_(index_of(0, height), background), coverage_(pixels_.size()) {}

void Bitmap::cover_line(Vec2 from, Vec2 to, double radius) {
  if (!clip(from, to, radius + 1)) return;
  // In pieces, since the box around a long diagonal is mostly empty.
  const int pieces = 1 + static_cast<int>(distance(from, to) / 16);
  for (int piece = 0; piece < pieces; ++piece) {
    cover_short_line(between(from, to, 1.0 * piece / pieces), between(from, to, (piece + 1.0) / pieces), radius);
  }
}

void Bitmap::cover_dashes(Vec2 from, Vec2 to, double radius) {
  if (!clip(from, to, radius + 1)) return;
  const int dashes = 1 + static_cast<int>(distance(from, to) / (7 * radius));
  for (int dash = 0; dash < dashes; ++dash) {
    cover_short_line(between(from, to, (dash + 0.3) / dashes), between(from, to, (dash + 0.7) / dashes), radius);
  }
}

void Bitmap::cover_box(Vec2 corner, Vec2 opposite) {
  const auto pixels = [](double low, double high, int length) {
    if (high - low < 1) return span_within(std::floor((low + high) / 2), std::floor((low + high) / 2) + 1, length);
    return span_within(std::floor(low + 0.5), std::floor(high + 0.5), length);
  };
  const auto [left, right] = pixels(corner.x, opposite.x, width_);
  const auto [top, bottom] = pixels(corner.y, opposite.y, height_);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) cover(x, y, 255);
  }
}

void Bitmap::paint(Colour colour) {
  for (std::size_t index = first_covered_; index <= last_covered_; ++index) {
    if (coverage_[index] != 0)
      pixels_[index] = blend(pixels_[index], colour, std::exchange(coverage_[index], 0) / 255.0);
  }
  first_covered_ = SIZE_MAX;
  last_covered_ = 0;
}

void Bitmap::paste(const Bitmap& other, int left, int top) {
  for (int y = 0; y < other.height_; ++y) std::copy_n(&other.at(0, y), other.width_, &at(left, top + y));
}

// Cuts a line down to the bitmap and a margin around it. False if nothing is left.
bool Bitmap::clip(Vec2& from, Vec2& to, double margin) const {
  double enter = 0;
  double leave = 1;
  const auto narrow = [&](double start, double change, int length) {
    if (change == 0) return start >= -margin && start <= length + margin;
    const double first = (-margin - start) / change;
    const double second = (length + margin - start) / change;
    enter = std::max(enter, std::min(first, second));
    leave = std::min(leave, std::max(first, second));
    return enter <= leave;
  };
  if (!narrow(from.x, to.x - from.x, width_) || !narrow(from.y, to.y - from.y, height_)) return false;
  const Vec2 start = from;
  from = between(start, to, enter);
  to = between(start, to, leave);
  return true;
}

void Bitmap::cover_short_line(Vec2 from, Vec2 to, double radius) {
  const double reach = radius + 1;
  const auto [left, right] = span_within(std::min(from.x, to.x) - reach, std::max(from.x, to.x) + reach + 1, width_);
  const auto [top, bottom] = span_within(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach + 1, height_);
  const Vec2 way{to.x - from.x, to.y - from.y};
  const double length_squared = std::max(way.x * way.x + way.y * way.y, 1e-12);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Vec2 centre{x + 0.5, y + 0.5};
      const double along = ((centre.x - from.x) * way.x + (centre.y - from.y) * way.y) / length_squared;
      const double depth = radius + 0.5 - distance(centre, between(from, to, std::clamp(along, 0.0, 1.0)));
      if (depth > 0) cover(x, y, static_cast<std::uint8_t>(255 * std::min(depth, 1.0)));
    }
  }
}

void Bitmap::cover(int x, int y, std::uint8_t amount) {
  const std::size_t index = index_of(x, y);
  coverage_[index] = std::max(coverage_[index], amount);
  first_covered_ = std::min(first_covered_, index);
  last_covered_ = std::max(last_covered_, index);
}

}  // namespace overland::tools
