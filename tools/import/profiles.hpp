// Reads the JSON file that declares profiles, kind names and links. Throws detail::Failure.
#pragma once
#include <filesystem>
#include <vector>

#include <overland/terrain.hpp>

namespace overland::tools {

/// As `apply_profiles`, but for the links.
void apply_kinds_and_profiles(const std::filesystem::path& file, Terrain& terrain);

/// The names that a file gives to numbered kinds, for a legend to use before there is a terrain.
std::vector<KindInfo> read_kind_names(const std::filesystem::path& file);

/// Adds a file's kinds, profiles and links to a terrain. A kind or profile that the terrain already has is replaced.
void apply_profiles(const std::filesystem::path& file, Terrain& terrain);

}  // namespace overland::tools
