// Writing a world file for a person at a terminal.
#pragma once
#include <filesystem>

#include <overland/bake.hpp>

#include "tools/cli/options/command.hpp"
#include "tools/cli/output/stopwatch.hpp"

namespace overland::tools {

// Bakes with a progress bar, stops cleanly on an interrupt, and prints a line about the result.
void bake_and_report(const Terrain& terrain, const std::filesystem::path& output, BakeOptions options, Console& console,
                     const Stopwatch& clock = {});

}  // namespace overland::tools
