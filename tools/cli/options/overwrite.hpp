// Keeping an output from replacing an input.
#pragma once
#include <filesystem>

namespace overland::tools {

// Throws a Failure if writing `output` would destroy `input`, under whatever name, or a part of it: a tile in an
// input folder, or a file that an input names, as a ROS map names its image. An empty path is no file.
void protect(const std::filesystem::path& input, const std::filesystem::path& output);
// Throws a Failure if a world would replace what is named like a map, as when INPUT and OUTPUT are swapped.
void protect_maps(const std::filesystem::path& world_output);

}  // namespace overland::tools
