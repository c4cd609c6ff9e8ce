// A small world held flat in memory: what tests draw, edit, bake and give to the oracle.
#include "tests/support/grid.hpp"

#include <algorithm>
#include <memory>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <utility>

std::ostream& overland::operator<<(std::ostream& out, const Cell& cell) {
  out << cell.x << ',' << cell.y;
  return cell.layer == 0 ? out : out << ',' << cell.layer;
}

namespace overland::test {

namespace {

std::uint8_t bit_of(CellEdge edge) { return edge == CellEdge::east ? east_wall : south_wall; }

Cell past(Cell cell, CellEdge edge, int layer) {
  return edge == CellEdge::east ? Cell{cell.x + 1, cell.y, layer} : Cell{cell.x, cell.y + 1, layer};
}

Cell far_side_of(const Seam& seam) { return past(seam.from, seam.edge, seam.to_layer); }

Seam edge_of(const Seam& seam, int index) {
  const bool runs_down = seam.edge == CellEdge::east;
  return {{seam.from.x + (runs_down ? 0 : index), seam.from.y + (runs_down ? index : 0), seam.from.layer},
          seam.edge,
          1,
          seam.to_layer};
}

// The edge between two cells that share a side.
Seam edge_between(Cell one, Cell other) {
  if (other.x < one.x || other.y < one.y) std::swap(one, other);
  return {one, one.y == other.y ? CellEdge::east : CellEdge::south, 1, other.layer};
}

}  // namespace

Grid::Grid(const Rect& rect, Kind kind, int layer_count)
    : area(rect), layers(layer_count), kinds(static_cast<std::size_t>(rect.width) * rect.height * layer_count, kind) {}

bool Grid::contains(Cell cell) const {
  return cell.layer >= 0 && cell.layer < layers && area.contains({cell.x, cell.y, area.layer});
}

std::size_t Grid::index_of(Cell cell) const {
  return (static_cast<std::size_t>(cell.layer) * area.height + (cell.y - area.y)) * area.width + (cell.x - area.x);
}

Cell Grid::cell_at(std::size_t index) const {
  const auto row = static_cast<int>(index / area.width);
  return {area.x + static_cast<int>(index % area.width), area.y + row % area.height, row / area.height};
}

void Grid::set(Cell cell, Kind kind) {
  if (contains(cell)) kinds[index_of(cell)] = kind;
}

void Grid::fill(const Rect& rect, Kind kind) {
  for (int y = 0; y < rect.height; ++y)
    for (int x = 0; x < rect.width; ++x) set({rect.x + x, rect.y + y, rect.layer}, kind);
}

bool Grid::has_wall(Cell cell, CellEdge edge) const {
  return !walls.empty() && contains(cell) && (walls[index_of(cell)] & bit_of(edge)) != 0;
}

void Grid::set_wall(Cell cell, CellEdge edge, bool closed) {
  if (!contains(cell) || has_wall(cell, edge) == closed) return;
  walls.resize(kinds.size());
  walls[index_of(cell)] ^= bit_of(edge);
}

void Grid::add_seam(const Seam& seam) {
  for (int index = 0; index < seam.length; ++index) {
    const Seam added = edge_of(seam, index);
    std::erase_if(seams, [&added](const Seam& old) {
      return old.edge == added.edge && (old.from == added.from || far_side_of(old) == far_side_of(added));
    });
    seams.push_back(added);
  }
}

void Grid::remove_seam(const Seam& seam) {
  for (int index = 0; index < seam.length; ++index) std::erase(seams, edge_of(seam, index));
}

Terrain Grid::terrain() const {
  Terrain result{.moves = moves, .profiles = profiles, .links = links, .seams = seams};
  for (int layer = 0; layer < layers; ++layer) result.areas.push_back({area.x, area.y, area.width, area.height, layer});
  const auto reader = [grid = std::make_shared<const Grid>(*this)](std::vector<std::uint8_t> Grid::*cells) {
    return [grid, cells](const Rect& rect, std::span<std::uint8_t> out) -> Status {
      for (int y = 0; y < rect.height; ++y)
        std::copy_n(&((*grid).*cells)[grid->index_of({rect.x, rect.y + y, rect.layer})], rect.width,
                    &out[static_cast<std::size_t>(y) * rect.width]);
      return {};
    };
  };
  result.read = reader(&Grid::kinds);
  if (!walls.empty()) result.read_walls = reader(&Grid::walls);
  return result;
}

std::string Grid::text() const {
  std::ostringstream out;
  out << area.width << " by " << area.height << " at " << Cell{area.x, area.y} << ", moves "
      << (moves == Moves::four    ? "4"
          : moves == Moves::eight ? "8"
                                  : "8-cut")
      << '\n';
  if (kinds.size() > 6000) return out.str();
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    const Kind kind = kinds[index];
    out << (kind < 10 ? "#.23456789"[kind] : '+');
    if ((index + 1) % area.width == 0) out << '\n';
  }
  for (const Link& link : links)
    out << link.from << (link.two_way ? " <-> " : " -> ") << link.to << " for " << link.cost << '\n';
  return out.str();
}

std::string Grid::text_around(Cell middle) const {
  constexpr int reach = 5;
  const auto edge_of_cell = [this](Cell cell, CellEdge edge, char wall) {
    for (const Seam& seam : has_wall(cell, edge) ? std::vector<Seam>() : seams) {
      if (seam.edge == edge && seam.from == cell) return static_cast<char>('0' + seam.to_layer);
      if (seam.edge == edge && far_side_of(seam) == past(cell, edge, cell.layer))
        return static_cast<char>('a' + seam.from.layer);
    }
    return has_wall(cell, edge) ? wall : ' ';
  };
  std::string drawing = "\n";
  for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
    std::string below;
    for (int layer = 0; layer < layers; ++layer) {
      for (Cell cell{middle.x - reach, y, layer}; cell.x <= middle.x + reach; ++cell.x) {
        drawing += {cell == middle ? '@' : at(cell) == 0 ? '#' : '.', edge_of_cell(cell, CellEdge::east, '|')};
        below += {edge_of_cell(cell, CellEdge::south, '-'), ' '};
      }
      drawing += "   ";
      below += "   ";
    }
    drawing += '\n' + below + '\n';
  }
  return drawing;
}

Grid draw(std::string_view drawing, Moves moves) {
  Grid grid;
  grid.moves = moves;
  Cell next;
  for (const char letter : drawing) {
    if (letter == '|') {
      next = {0, 0, next.layer + 1};
    } else if (letter == '/' || letter == '\n') {
      if (next.x > 0) next = {0, next.y + 1, next.layer};
    } else if (letter != ' ') {
      const bool is_digit = letter >= '0' && letter <= '9';
      grid.kinds.push_back(static_cast<Kind>(is_digit ? letter - '0' : letter == '#' ? 0 : 1));
      if (!is_digit && letter != '#' && letter != '.') grid.marks[letter] = next;
      grid.area.width = std::max(grid.area.width, ++next.x);
      grid.area.height = std::max(grid.area.height, next.y + 1);
      grid.layers = next.layer + 1;
    }
  }
  if (grid.kinds.size() != static_cast<std::size_t>(grid.area.width) * grid.area.height * grid.layers)
    throw std::invalid_argument("the rows of a drawing must be of one length");
  return grid;
}

std::ostream& operator<<(std::ostream& out, const Pose& pose) {
  return out << "symmetry " << pose.symmetry << " at " << pose.x << ',' << pose.y << " scale " << pose.scale;
}

Cell posed(const Grid& grid, const Pose& pose, Cell cell, int size) {
  int x = cell.x - grid.area.x;
  int y = cell.y - grid.area.y;
  if ((pose.symmetry & 1) != 0) x = grid.area.width - size - x;
  if ((pose.symmetry & 2) != 0) y = grid.area.height - size - y;
  if ((pose.symmetry & 4) != 0) std::swap(x, y);
  return {pose.x + x * pose.scale + pose.scale / 2, pose.y + y * pose.scale + pose.scale / 2, cell.layer};
}

Grid posed(const Grid& grid, const Pose& pose, int size) {
  Grid result = grid;
  result.area = {pose.x, pose.y, grid.area.width * pose.scale, grid.area.height * pose.scale};
  if ((pose.symmetry & 4) != 0) std::swap(result.area.width, result.area.height);
  result.kinds.resize(grid.kinds.size() * pose.scale * pose.scale);
  for (std::size_t index = 0; index < grid.kinds.size(); ++index) {
    const Cell middle = posed(grid, pose, grid.cell_at(index));
    const int half = pose.scale / 2;
    result.fill({middle.x - half, middle.y - half, pose.scale, pose.scale, middle.layer}, grid.kinds[index]);
  }
  for (auto& [letter, cell] : result.marks) cell = posed(grid, pose, cell, size);
  for (Link& link : result.links) {
    link.from = posed(grid, pose, link.from, size);
    link.to = posed(grid, pose, link.to, size);
  }
  result.walls.clear();
  for (std::size_t index = 0; index < grid.walls.size(); ++index) {
    const Cell cell = grid.cell_at(index);
    for (const CellEdge edge : {CellEdge::east, CellEdge::south}) {
      const Seam wall = edge_between(posed(grid, pose, cell), posed(grid, pose, past(cell, edge, cell.layer)));
      if (grid.has_wall(cell, edge)) result.set_wall(wall.from, wall.edge);
    }
  }
  for (Seam& seam : result.seams)
    seam = edge_between(posed(grid, pose, seam.from), posed(grid, pose, far_side_of(seam)));
  return result;
}

std::vector<Pose> poses_around(const Grid& grid, int corner) {
  std::vector<Pose> poses;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    const Rect area = posed(grid, Pose{symmetry}).area;
    for (int y = 0; y <= area.height; ++y)
      for (int x = 0; x <= area.width; ++x) poses.push_back({symmetry, corner - x, corner - y});
  }
  return poses;
}

}  // namespace overland::test
