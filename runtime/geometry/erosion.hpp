// Takes from each shape the footholds that are too near an obstacle, or too isolated.
#pragma once
#include "runtime/geometry/footholds.hpp"

namespace overland::detail {

// Distances are measured to the obstacle itself, not to its cell. They are right within `erosion_reach` of the window's
// rim.
void erode(Footholds& footholds, const Fragments& fragments, const BakeTerms& terms);

// Gives false if the window is too small to judge a region that reaches into `needed`.
bool drop_small_regions(Footholds& footholds, const BakeTerms& terms, const Rect& needed);

}  // namespace overland::detail
