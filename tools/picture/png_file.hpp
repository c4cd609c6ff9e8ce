// Saving a picture.
#pragma once
#include <filesystem>

#include "tools/picture/canvas.hpp"

namespace overland::tools {

// The file appears whole or not at all. Throws a Failure.
void write_png(const Canvas& canvas, const std::filesystem::path& file);

}  // namespace overland::tools
