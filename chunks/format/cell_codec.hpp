// The stored form of cells: terrain pages and the ground of chunks.
#pragma once
#include <cstdint>

#include "chunks/format/binary.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

void write_terrain(Writer& out, const TerrainPage& page);
TerrainPage read_terrain(Reader& in);

void write_ground(Writer& out, const Ground& ground);
Ground read_ground(Reader& in);

}  // namespace overland::detail
