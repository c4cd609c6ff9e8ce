// Finds the drops from ledges, and the jumps over gaps.
#pragma once
#include <vector>

#include "runtime/geometry/footholds.hpp"

namespace overland::detail {

// A link whose ends have heights, but may not have their layers yet.
struct Leap {
  Link link;
  float from_height = 0;
  float to_height = 0;
};

constexpr bool is_leap(const Link& link) { return link.tag == drop_link_tag || link.tag == jump_link_tag; }

// Those that start in the area. The footholds must be right for `link_reach` around it.
std::vector<Leap> find_leaps(Footholds& footholds, const Fragments& fragments, const BakeTerms& terms,
                             const Rect& area);

}  // namespace overland::detail
