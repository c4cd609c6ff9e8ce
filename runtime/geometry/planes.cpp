// Least squares on each square of a quadtree, until the plane is near enough.
#include "runtime/geometry/planes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace overland::detail {
namespace {

class PlaneFitter {
 public:
  PlaneFitter(std::vector<float>& heights, double tolerance) : heights_(heights), tolerance_(tolerance) {
    float largest = 0;
    for (const float height : heights) largest = std::abs(height) > largest ? std::abs(height) : largest;
    // Sums of these must be exact as floats, also where a plane runs on beyond its floor.
    grain_ = std::ldexp(1.0, std::max(std::ilogb(tolerance) - 7, std::ilogb(largest + 1024 * tolerance) - 22));
    coarse_grain_ = std::max(grain_, std::ldexp(1.0, std::ilogb(tolerance) - 1));
  }

  void fit(int left, int top, int side, float nearby) {
    const std::optional<Plane> plane = best_plane(left, top, side);
    if (!plane) return static_cast<void>(fill({left, top, side, nearby}, true));
    if (fill(*plane, false)) return static_cast<void>(fill(*plane, true));
    if (side == Heights::block_side) return round_cells(left, top, plane->mean);
    const int half = side / 2;
    for (int part = 0; part < 4; ++part) fit(left + part % 2 * half, top + part / 2 * half, half, plane->mean);
  }

 private:
  struct Plane {
    int left = 0;
    int top = 0;
    int side = 0;
    double corner = 0;
    double east = 0;
    double south = 0;
    float mean = 0;
  };

  static double rounded(double value, double grain) { return std::nearbyint(value / grain) * grain; }

  [[nodiscard]] std::optional<Plane> best_plane(int left, int top, int side) const {
    double count = 0, sum_x = 0, sum_y = 0, sum_h = 0, sum_xx = 0, sum_xy = 0, sum_yy = 0, sum_xh = 0, sum_yh = 0;
    for (int y = 0; y < side; ++y) {
      double cells = 0, row_x = 0, row_h = 0;
      for (int x = 0; x < side; ++x) {
        const float height = heights_[(top + y) * page_side + left + x];
        if (std::isnan(height)) continue;
        ++cells;
        row_x += x;
        row_h += height;
        sum_xx += x * x;
        sum_xh += x * double{height};
      }
      count += cells;
      sum_x += row_x;
      sum_h += row_h;
      sum_y += y * cells;
      sum_yy += y * y * cells;
      sum_xy += y * row_x;
      sum_yh += y * row_h;
    }
    if (count == 0) return std::nullopt;
    // A little more spread than there is leaves a single row or cell level across itself.
    constexpr double spread = 1e-3;
    const double xx = sum_xx - sum_x * sum_x / count + spread;
    const double yy = sum_yy - sum_y * sum_y / count + spread;
    const double xy = sum_xy - sum_x * sum_y / count;
    const double xh = sum_xh - sum_x * sum_h / count;
    const double yh = sum_yh - sum_y * sum_h / count;
    const double east = rounded((xh * yy - yh * xy) / (xx * yy - xy * xy), grain_);
    const double south = rounded((yh * xx - xh * xy) / (xx * yy - xy * xy), grain_);
    return Plane{left,
                 top,
                 side,
                 rounded((sum_h - east * sum_x - south * sum_y) / count, grain_),
                 east,
                 south,
                 static_cast<float>(rounded(sum_h / count, grain_))};
  }

  // Gives whether the plane is near enough, or makes it the heights.
  bool fill(const Plane& plane, bool for_good) {
    for (int y = 0; y < plane.side; ++y) {
      float* const row = &heights_[(plane.top + y) * page_side + plane.left];
      bool strays = false;
      for (int x = 0; x < plane.side; ++x) {
        const auto height = static_cast<float>(plane.corner + plane.east * x + plane.south * y + 0.0);
        strays |= std::abs(row[x] - height) > tolerance_;
        if (for_good) row[x] = height;
      }
      if (strays && !for_good) return false;
    }
    return true;
  }

  // A cell with no floor takes the height of the one above it, which costs nothing to store.
  void round_cells(int left, int top, float nearby) {
    for (int y = top; y < top + Heights::block_side; ++y) {
      for (int x = left; x < left + Heights::block_side; ++x) {
        float& height = heights_[y * page_side + x];
        if (std::isnan(height)) height = y > top ? heights_[(y - 1) * page_side + x] : nearby;
        height = static_cast<float>(rounded(height, coarse_grain_) + 0.0);
      }
    }
  }

  std::vector<float>& heights_;
  double tolerance_;
  double grain_ = 0;
  double coarse_grain_ = 0;
};

}  // namespace

Heights fitted_to_planes(std::vector<float> heights, double tolerance) {
  PlaneFitter(heights, tolerance).fit(0, 0, page_side, 0);
  return Heights::packed(heights);
}

}  // namespace overland::detail
