// A small world held flat in memory: what tests draw, edit, bake and give to the oracle.
#pragma once
#include <cstddef>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <overland/terrain.hpp>

namespace overland {
std::ostream& operator<<(std::ostream& out, const Cell& cell);
}

namespace overland::test {

struct Grid {
  Rect area;  // of every layer
  int layers = 1;
  std::vector<Kind> kinds;  // layer by layer, row by row
  Moves moves = Moves::eight;
  std::vector<Profile> profiles;              // declared ones: the first is ProfileId{1}
  std::vector<Link> links;                    // the first is LinkId{1}
  std::vector<std::uint8_t> walls;            // as `kinds`, or empty
  std::vector<Seam> seams;                    // each one edge long, and no two on one side of a cell
  std::map<std::size_t, LinkId> added_links;  // the handles of those that edits added
  std::map<char, Cell> marks;                 // the letters of a drawing

  Grid() = default;
  Grid(const Rect& rect, Kind kind, int layer_count = 1);

  [[nodiscard]] bool contains(Cell cell) const;
  [[nodiscard]] std::size_t index_of(Cell cell) const;
  [[nodiscard]] Cell cell_at(std::size_t index) const;
  // 0 outside.
  [[nodiscard]] Kind at(Cell cell) const { return contains(cell) ? kinds[index_of(cell)] : Kind{0}; }
  // Cells outside are ignored.
  void set(Cell cell, Kind kind);
  void fill(const Rect& rect, Kind kind);
  [[nodiscard]] bool has_wall(Cell cell, CellEdge edge) const;
  void set_wall(Cell cell, CellEdge edge, bool closed = true);
  void add_seam(const Seam& seam);
  void remove_seam(const Seam& seam);

  [[nodiscard]] LinkId id_of_link(std::size_t index) const {
    return added_links.contains(index) ? added_links.at(index) : LinkId{index + 1};
  }
  [[nodiscard]] Cell start() const { return marks.at('S'); }
  [[nodiscard]] Cell goal() const { return marks.at('G'); }

  // It holds its own copy of the cells.
  [[nodiscard]] Terrain terrain() const;
  // A drawing for failure messages. A large grid gives only its size.
  [[nodiscard]] std::string text() const;
  // The same for the cells near one, layer beside layer, with walls, and seams as the layer that they lead to.
  [[nodiscard]] std::string text_around(Cell middle) const;
};

// '#' is blocked, '.' is kind 1, a digit is that kind, and a letter is kind 1 and a mark.
// Rows end at '/' or a line break, and layers at '|'.
Grid draw(std::string_view drawing, Moves moves = Moves::eight);

// A way to lay a grid down.
struct Pose {
  int symmetry = 0;  // bit 0 mirrors x, bit 1 mirrors y, then bit 2 swaps the axes
  int x = 0;         // where the top-left cell goes
  int y = 0;
  int scale = 1;  // each cell becomes a square of this side, and stands for the cell in its middle
};
std::ostream& operator<<(std::ostream& out, const Pose& pose);

// Where a cell of the grid goes. For an agent of a larger size, its footprint is mirrored, not its anchor.
Cell posed(const Grid& grid, const Pose& pose, Cell cell, int size = 1);
// The grid laid down, with its marks and links. Only at a scale of 1 may it have walls and seams.
Grid posed(const Grid& grid, const Pose& pose, int size = 1);

// All eight symmetries, each at every offset along both axes at which the grid touches or straddles the point
// `corner, corner`: 32 is a chunk's corner, 128 a cluster's, and 0 one of every level.
std::vector<Pose> poses_around(const Grid& grid, int corner);

}  // namespace overland::test
