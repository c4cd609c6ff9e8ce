// Rounds the heights of a page to a few planes, which is how they become small.
#pragma once
#include <vector>

#include "chunks/pages/heights.hpp"

namespace overland::detail {

// No height moves by more than the tolerance. One that is not a number may become anything, and follows those near it.
Heights fitted_to_planes(std::vector<float> heights, double tolerance);

}  // namespace overland::detail
