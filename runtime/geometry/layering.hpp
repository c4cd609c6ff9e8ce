// Gives the floors of an area their layers.
#pragma once
#include "runtime/geometry/footholds.hpp"

namespace overland::detail {

// For each foothold of the area on which anyone stands. Layers rise with height in each column, and seams are short.
// It knows nothing of the layers around the area, and expects each to hold the floor that is that many from the bottom.
void assign_layers(Footholds& footholds, const Rect& area, const BakeTerms& terms);

}  // namespace overland::detail
