// Arranging maps, their captions and the legend on a page.
#pragma once
#include <span>
#include <string>

#include "tools/picture/overlays.hpp"

namespace overland::tools {

struct Captioned {
  Bitmap map;
  std::string title;
  std::string subtitle;
};

// How many maps of this shape (width over height) to put in a row, so that the page suits a screen.
int columns_for(std::size_t count, double shape);

// The maps must be of one size. A lone map with no caption and no legend is returned as it is.
Bitmap lay_out(std::span<const Captioned> tiles, int columns, std::span<const Key> legend);

}  // namespace overland::tools
