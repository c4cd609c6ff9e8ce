// Writes a terrain as a Moving AI map or a PGM image. Throws detail::Failure.
#pragma once
#include <filesystem>

#include <overland/bake.hpp>
#include <overland/terrain.hpp>

namespace overland::tools {

/// Whether the name ends in .map or .pgm, in either case.
bool is_map_name(const std::filesystem::path& file);

/// Writes the terrain, which must be one rectangle, band by band; the file appears whole or not at all. A .map keeps
/// only whether each cell is passable. A .pgm keeps each cell's default cost, to be read with `Pixels::cost`.
void write_map(const Terrain& terrain, const std::filesystem::path& file, const Progress& progress = {});

}  // namespace overland::tools
