// Captions, in a built-in pen font, so that a picture is the same on every machine.
#pragma once
#include <string_view>

#include "tools/picture/bitmap.hpp"

namespace overland::tools {

// `height` is a capital's, in pixels. A character outside ASCII is drawn as a question mark.
struct TextStyle {
  double height = 12;
  bool bold = false;
  Colour colour = colours::ink;
};

double text_width(std::string_view text, const TextStyle& style);
// `start` is the left end of the baseline.
void draw_text(Bitmap& bitmap, Vec2 start, std::string_view text, const TextStyle& style);

}  // namespace overland::tools
