// Reads the JSON file that declares profiles, kind names and links. Throws detail::Failure.
#pragma once
#include <filesystem>
#include <span>
#include <vector>

#include <overland/terrain.hpp>

namespace overland::tools {

/// The profiles that a file declares, to add to an open world. `kinds` are the world's, so that costs may name them.
std::vector<Profile> read_profiles(const std::filesystem::path& file, std::span<const KindInfo> kinds = {});

/// The names that a file gives to numbered kinds, for a legend to use before there is a terrain.
std::vector<KindInfo> read_kind_names(const std::filesystem::path& file);

/// Adds a file's kinds, profiles and links to a terrain. A kind or profile that the terrain already has is replaced.
void apply_profiles(const std::filesystem::path& file, Terrain& terrain);

}  // namespace overland::tools
