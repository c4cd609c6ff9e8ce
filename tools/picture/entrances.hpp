// Where the abstract graph's entrances are, for overlays.
#pragma once
#include <vector>

#include <overland/snapshot.hpp>

namespace overland::tools {

// The middle of each entrance's step, in cells, for the squares of one level (0 is the chunks) that touch `area`.
// It reads a page for each square, so keep the area to what can be seen. Throws a Failure if one is damaged.
std::vector<Vec2> entrances_in(const Snapshot& snapshot, ProfileId profile, const Rect& area, int level);

}  // namespace overland::tools
