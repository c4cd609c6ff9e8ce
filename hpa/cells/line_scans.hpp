// The scans of Jump Point Search, for all the lines of a chunk at once. Sets of lines are bits.
#pragma once
#include <array>
#include <cstdint>

#include "chunks/grid/bit_grids.hpp"
#include "chunks/grid/geometry.hpp"

namespace overland::detail {

// The passable cells of a chunk's rows, or of its columns, between the nearest line of the chunks on either side.
using Lines = std::array<std::uint32_t, chunk_side + 2>;

// How scans along the lines of a chunk end. The others meet a wall.
struct ScanEnds {
  std::uint32_t turning = 0;  // at a cell where a path may turn, or at a stop
  std::uint32_t leaving = 0;  // at the far side of the chunk
};

// The diagonal through cell `first + slope * i` of each line i. The slope is 1 or -1.
struct Diagonal {
  int first = 0;
  int slope = 1;
};

// The lines on which the diagonal's cell is in the chunk, and can be stepped to along it without cutting a corner,
// when going towards higher lines or else lower ones.
std::uint32_t walkable_lines(const Lines& lines, Diagonal diagonal, bool to_higher_lines);
// Scans that set out from the diagonal, towards higher cells or else lower ones.
ScanEnds scan_from(const Lines& lines, const BitGrid& stops, Diagonal diagonal, bool ascending);
// Scans that come in from the chunk behind.
ScanEnds scan_through(const Lines& lines, const BitGrid& stops, const Lines& behind, bool ascending);

}  // namespace overland::detail
