// Matching a command line against a command's options.
#pragma once
#include <optional>
#include <span>
#include <string>

#include "tools/cli/options/command.hpp"

namespace overland::tools {

// Hands each option its values, or returns the text of --help if that was asked for. Throws a Failure for bad usage.
std::optional<std::string> parse_arguments(const CommandEntry& entry, const Options& options,
                                           std::span<const std::string> words);

}  // namespace overland::tools
