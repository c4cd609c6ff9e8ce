// Which faces of a mesh enclose something.
#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include <overland/cell.hpp>

namespace overland::detail {

using Face = std::array<std::uint32_t, 3>;

// Vertices at the same place count as one. An open sheet that is fixed to a solid does not open it.
std::vector<bool> faces_of_solids(const std::vector<Position>& vertices, const std::vector<Face>& faces);

}  // namespace overland::detail
