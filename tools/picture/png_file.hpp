// Saving a picture.
#pragma once
#include <filesystem>

#include "tools/picture/bitmap.hpp"

namespace overland::tools {

// The file appears whole or not at all. Throws a Failure.
void write_png(const Bitmap& bitmap, const std::filesystem::path& file);

}  // namespace overland::tools
