// The shape and cover of a continent before rivers and roads: smooth fields, and the kind of ground that they give.
#pragma once
#include <vector>

#include "tools/generate/continent.hpp"
#include "tools/generate/dice.hpp"

namespace overland::tools {

// The fields at one place. Each stays within a few tens of thousands of zero.
struct Land {
  std::int32_t elevation = 0;  // Negative under the sea.
  std::int32_t relief = 0;     // Positive in hills, and more so on mountains.
  std::int32_t moisture = 0;
};

ContinentKind ground_of(const Land& land);

class Landform {
 public:
  Landform(std::int32_t width, std::int32_t height, double ruggedness, Dice dice);

  // The fields, row by row, at points 2^level cells apart. `points` counts in those, not in cells.
  [[nodiscard]] std::vector<Land> sample(const Rect& points, int level) const;

 private:
  std::int32_t width_;
  std::int32_t height_;
  std::int32_t range_width_;  // How far from its crest, in the units of the ridge noise, a range begins.
  int scale_;                 // The largest features are 2^scale_ cells across.
  Dice dice_;
};

}  // namespace overland::tools
