// Reads the triangles of a Wavefront OBJ file.
#pragma once
#include <array>
#include <vector>

#include "tools/import/formats.hpp"

namespace overland::tools::mesh {

using Point = std::array<double, 3>;

struct Triangle {
  std::array<std::int32_t, 3> corners{};
  Kind kind = 1;  // What the legend gives to its material.
};

struct Mesh {
  std::vector<Point> points{};
  std::vector<Triangle> triangles{};
};

Mesh read_obj(const Source& source);

}  // namespace overland::tools::mesh
