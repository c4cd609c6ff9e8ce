// Pixels, and antialiased shapes on them.
#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/picture/palette.hpp"

namespace overland::tools {

// Shapes are first covered and then painted together, so that a translucent colour is even where they overlap.
// Coordinates are in pixels, and may lie any distance outside.
class Bitmap {
 public:
  Bitmap(int width, int height, Colour background);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Colour& at(int x, int y) { return pixels_[index_of(x, y)]; }
  [[nodiscard]] const Colour& at(int x, int y) const { return pixels_[index_of(x, y)]; }

  // With round ends.
  void cover_line(Vec2 from, Vec2 to, double radius);
  void cover_dashes(Vec2 from, Vec2 to, double radius);
  void cover_disc(Vec2 centre, double radius) { cover_line(centre, centre, radius); }
  // Rounded to whole pixels, and at least one each way.
  void cover_box(Vec2 corner, Vec2 opposite);
  // Colours what is covered, and uncovers it.
  void paint(Colour colour);

  // The other must fit.
  void paste(const Bitmap& other, int left, int top);

 private:
  [[nodiscard]] std::size_t index_of(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }
  bool clip(Vec2& from, Vec2& to, double margin) const;
  void cover_short_line(Vec2 from, Vec2 to, double radius);
  void cover(int x, int y, std::uint8_t amount);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
  std::vector<std::uint8_t> coverage_;
  std::size_t first_covered_ = SIZE_MAX;
  std::size_t last_covered_ = 0;
};

}  // namespace overland::tools
