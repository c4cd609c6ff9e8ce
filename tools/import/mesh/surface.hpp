// Where an agent can stand on a mesh: a grid of columns, each with any number of footholds.
#pragma once
#include <array>
#include <span>
#include <vector>

#include "tools/import/mesh/obj.hpp"

namespace overland::tools::mesh {

inline constexpr std::int32_t no_foothold = -1;

struct Foothold {
  std::int32_t east = no_foothold;  // The foothold of the next column that an agent can step to.
  std::int32_t south = no_foothold;
  std::uint16_t level = 0;  // In voxels.
  Kind kind = 1;            // 0 once it is dropped.
  std::uint8_t layer = 0;
};

struct Surface {
  std::int32_t width = 0;
  std::int32_t height = 0;
  Point corner{};  // Of column 0,0 at level 0.
  double cell_size = 0;
  double cell_height = 0;
  std::vector<std::int32_t> starts{};  // The first foothold of each column, row by row, and then their number.
  std::vector<Foothold> footholds{};

  // The numbers of a column's footholds, from the lowest up: the first, and one past the last.
  [[nodiscard]] std::pair<std::int32_t, std::int32_t> column(std::int32_t x, std::int32_t y) const {
    return {starts[y * width + x], starts[y * width + x + 1]};
  }

  // Calls `visit(x, y, number)` for each foothold that is not dropped.
  template <class Visit>
  void each(Visit&& visit) const {
    for (std::int32_t y = 0; y < height; ++y) {
      for (std::int32_t x = 0; x < width; ++x) {
        for (auto [number, end] = column(x, y); number < end; ++number) {
          if (footholds[number].kind != 0) visit(x, y, number);
        }
      }
    }
  }
};

// Voxelizes the mesh with Recast.
Surface find_surface(const Mesh& mesh, const Source& source);

// Drops the footholds of every connected region that has fewer than `least`.
void drop_small_regions(Surface& surface, double least);

// Gives each foothold a layer, so that footholds side by side on a layer are just those that an agent can step between.
// Returns the number of layers, or 0 if there would be too many.
int assign_layers(Surface& surface);

}  // namespace overland::tools::mesh
