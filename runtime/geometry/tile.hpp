// Bakes one rectangle of geometry into terrain pages, by itself.
#pragma once
#include <functional>
#include <map>
#include <vector>

#include "chunks/pages/pages.hpp"
#include "runtime/geometry/leaps.hpp"

namespace overland::detail {

struct Tile {
  Rect area;
  // Only cells of the area are terrain there: all of them on layer 0, and the chunks around its floors on the others.
  // They have the seams within the area, and the walls east and south of its cells.
  std::map<PageKey, PagePtr> pages;
  std::vector<std::pair<Cell, Side>> closed;  // its floors on its west and north rims that lead nowhere that way
  std::vector<Leap> leaps;
  ColumnCensus census;
};

// Scratch for one thread.
class TileBaker {
 public:
  // It finds the leaps that start in `leap_area`, which must lie within `link_reach` of the area and hold it.
  Tile bake(const GeometryData& geometry, const BakeTerms& terms, const Rect& area, const Rect& leap_area);

 private:
  void lay_pages(const Rect& part, const BakeTerms& terms, Tile& tile);
  void lay_edges(const Foothold& floor, Point cell, TerrainPage& page, Tile& tile);

  Fragments fragments_;
  Footholds footholds_;
};

// The tiles of the world's grid over an area, cut to it, row by row.
std::uint64_t tile_count(const Rect& area);
Rect tile_at(const Rect& area, std::uint64_t index);
// A Failure from the work says which tile it was.
void for_tile(const BakeTerms& terms, const Rect& area, const std::function<void()>& work);

}  // namespace overland::detail
