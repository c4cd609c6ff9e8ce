// What a Geometry holds.
#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <overland/geometry.hpp>

namespace overland::detail {

struct Triangle {
  std::array<Position, 3> corners;  // it looks the way of (b - a) x (c - a), in x, y and height
  Kind kind = 1;
  bool of_solid = false;  // whether it is part of a closed surface
};

struct Volume {
  std::vector<Vec2> outline;  // turning from x towards y
  WorldBox box;
  Kind kind = 0;
};

struct GeometryData {
  static constexpr std::size_t run_length = 64;

  std::vector<Triangle> triangles;  // those of one mesh that are near each other come together
  std::vector<WorldBox> runs;       // around each `run_length` of them
  std::vector<Volume> volumes;
  std::uint64_t degenerate = 0;
  std::optional<Error> error;

  void add(const Triangle& triangle);
  // Calls visit(triangle) for each that may reach into an area.
  template <class Visit>
  void for_each_in(const WorldBox& area, const Visit& visit) const;
};

// Throws the Failure that the geometry has met, if any.
const GeometryData& data_of(const Geometry& geometry);

WorldBox box_of(const Triangle& triangle);
// Seen from above.
constexpr bool meet(const WorldBox& one, const WorldBox& other) {
  return one.low.x <= other.high.x && other.low.x <= one.high.x && one.low.y <= other.high.y &&
         other.low.y <= one.high.y;
}
// Of twice its area.
Position normal_of(const Triangle& triangle);

template <class Visit>
void GeometryData::for_each_in(const WorldBox& area, const Visit& visit) const {
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (!meet(runs[run], area)) continue;
    for (std::size_t index = run * run_length; index < std::min((run + 1) * run_length, triangles.size()); ++index)
      if (meet(box_of(triangles[index]), area)) visit(triangles[index]);
  }
}

}  // namespace overland::detail
