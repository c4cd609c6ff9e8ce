// Mesh files as geometry, and what a world keeps so that more can be read alike.
#pragma once
#include <string>

#include <overland/geometry.hpp>

#include "tools/import/formats.hpp"

namespace overland::tools {

struct MeshFrame {
  UpAxis up = UpAxis::y;
  Vec2 shift{};  // of positions, from the mesh's own
  Legend legend{};

  // For `GeometrySettings::user_data`.
  [[nodiscard]] std::string text() const;
  // The defaults, unless this command baked the world.
  static MeshFrame of(const WorldInfo& world);

  // From and to the axes of the mesh. The shift is no part of it.
  [[nodiscard]] Position position_of(const std::array<double, 3>& axes) const;
  [[nodiscard]] std::array<double, 3> axes_of(Position position) const;
};

// OBJ, glTF or GLB.
Geometry read_mesh_file(const std::filesystem::path& file, const MeshFrame& frame);

}  // namespace overland::tools
