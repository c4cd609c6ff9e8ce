// Ear clipping, in the plane of the face.
#include "tools/import/mesh/polygon.hpp"

#include <algorithm>

namespace overland::tools::mesh {
namespace {

Point cross_at(const Point& from, const Point& one, const Point& other) {
  const Point a{one[0] - from[0], one[1] - from[1], one[2] - from[2]};
  const Point b{other[0] - from[0], other[1] - from[1], other[2] - from[2]};
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point normal_of(const std::vector<Point>& points, std::span<const std::int32_t> corners) {
  Point normal{};
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Point part = cross_at(points[corners[0]], points[corners[i - 1]], points[corners[i]]);
    for (int axis = 0; axis < 3; ++axis) normal[axis] += part[axis];
  }
  return normal;
}

}  // namespace

std::int64_t add_polygon(Mesh& mesh, std::span<const std::int32_t> corners, Kind kind) {
  const Point normal = normal_of(mesh.points, corners);
  // Positive where the three turn as the face does.
  const auto turn = [&](const Point& a, const Point& b, const Point& c) {
    const Point cross = cross_at(a, b, c);
    return cross[0] * normal[0] + cross[1] * normal[1] + cross[2] * normal[2];
  };
  std::vector<std::int32_t> ring(corners.begin(), corners.end());
  std::int64_t work = 0;
  const auto is_ear = [&](const Triangle& triangle) {
    const Point& a = mesh.points[triangle.corners[0]];
    const Point& b = mesh.points[triangle.corners[1]];
    const Point& c = mesh.points[triangle.corners[2]];
    work += std::ssize(ring);
    return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](std::int32_t corner) {
             const Point& p = mesh.points[corner];
             return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
  };
  for (std::size_t at = 1, misses = 0; ring.size() >= 3; at %= ring.size()) {
    const std::size_t count = ring.size();
    const Triangle triangle{{ring[(at + count - 1) % count], ring[at], ring[(at + 1) % count]}, kind};
    // A face that crosses itself, or has no area, may have no ear.
    if (count == 3 || misses == count || is_ear(triangle)) {
      mesh.triangles.push_back(triangle);
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++at;
      ++misses;
    }
  }
  return work;
}

}  // namespace overland::tools::mesh
