// What is drawn over the terrain of one layer.
#pragma once
#include <string>
#include <vector>

#include <overland/query.hpp>
#include <overland/snapshot.hpp>

#include "tools/picture/bitmap.hpp"
#include "tools/picture/viewport.hpp"

namespace overland::tools {

// An entry of the legend.
struct Key {
  enum class Shape { line, dot, square };
  Shape shape = Shape::dot;
  Colour colour;
  std::string label;
  friend bool operator==(const Key&, const Key&) = default;
};

// A path to draw. It borrows the path, which may have no points, and the trace, which may be null.
struct Route {
  const Path* path = nullptr;
  Cell start;
  std::vector<Cell> goals;
  const Trace* trace = nullptr;
  Colour colour = series_colour(0);
  std::string label{};  // for the legend, if any
};

// Each member draws one overlay, and adds what it used to the legend, unless it is there already.
class Overlays {
 public:
  Overlays(Bitmap& bitmap, const Viewport& viewport, const Snapshot& snapshot, std::vector<Key>& legend);

  // These two leave out the levels whose squares are too small to see.
  void chunks();
  void entrances(ProfileId profile);

  // Thin walls and seams, if a cell is large enough to have edges.
  void edges();
  void links();
  void trace(const Trace& trace);
  void route(const Route& route);
  void ends(const Route& route);

 private:
  [[nodiscard]] bool shows(Cell cell) const { return cell.layer == viewport_.area.layer; }
  [[nodiscard]] double square_pixels(int level) const;
  void cover_rect(const Rect& rect);
  void paint_cells(const std::vector<Cell>& cells, const Key& key);
  void cover_path(const Path& path, double radius, bool on_this_layer);
  [[nodiscard]] Vec2 seam_between(Cell here, Cell there) const;
  void marker(Cell cell, const Key& key);
  void add_key(const Key& key);

  Bitmap& bitmap_;
  const Viewport& viewport_;
  const Snapshot& snapshot_;
  std::vector<Key>& legend_;
  double pen_;  // the radius of a path's line
};

}  // namespace overland::tools
