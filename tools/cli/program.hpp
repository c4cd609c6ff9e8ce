// The overland program, apart from the process that it runs in. Nothing here throws.
#pragma once
#include <span>
#include <string>

#include "tools/cli/options/command.hpp"

namespace overland::tools {

// `words` are the arguments after the program's name.
Exit run_program(std::span<const std::string> words, Console& console);
// `words` are the arguments after the command's name.
Exit run_command(const CommandEntry& entry, std::span<const std::string> words, Console& console);
// Flushes the results. If they could not all be written, says so and gives a failure in place of `exit`.
Exit finish_output(Exit exit, Console& console);

}  // namespace overland::tools
