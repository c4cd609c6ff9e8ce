// Gathers, level by level, the arcs that a heuristic must know of.
#pragma once
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// Its cost for each cell that it covers, seen from above.
double rate_of(const Shortcut& shortcut, Moves moves);

// Adds those of one layer of a column of level 1.
void add_shortcuts(Shortcuts& shortcuts, const ChunkPage& chunks, const ClusterPage& cluster, Square square,
                   Moves moves);
void add_shortcuts(Shortcuts& shortcuts, const Shortcuts& child);
// Puts them in order, and cuts each list to its limit.
void keep_best(Shortcuts& shortcuts, Moves moves);

}  // namespace overland::detail
