// The `run` protocol: a command a line, and a line of JSON for each.
#pragma once
#include <filesystem>
#include <iosfwd>

#include <overland/world.hpp>

namespace overland::tools {

// Answers until the script ends or `out` fails, and flushes each answer before it reads on. A bad line gets an error
// as its answer. `save_file` is where `save` writes; empty, it refuses.
void serve(World& world, const std::filesystem::path& save_file, std::streambuf& script, std::ostream& out);

}  // namespace overland::tools
