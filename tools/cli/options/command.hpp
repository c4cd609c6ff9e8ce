// What a command of the overland program is. To add one, implement this and list it in command_table.cpp.
#pragma once
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "tools/cli/options/options.hpp"

namespace overland::tools {

enum class Exit { done = 0, negative = 1, bad_input = 2, interrupted = 130 };

// The program's surroundings, which tests replace.
struct Console {
  std::istream& in;
  std::ostream& out;                // results
  std::ostream& err;                // progress and errors
  bool terminal = false;            // whether a person watches `err`
  std::filesystem::path program{};  // as it was started
};

// Bad input is reported by throwing detail::Failure: the program prints its message and exits with status 2.
class Command {
 public:
  virtual ~Command() = default;
  // Binds the command's options to its members.
  virtual void declare(Options& options) = 0;
  virtual Exit run(Console& console) = 0;
};

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)() = nullptr;
  // In place of `make`, for a command that is another program: it gets the words after its name, unparsed.
  Exit (*delegate)(std::span<const std::string> words, Console& console) = nullptr;
  std::string_view program{};  // for one that is a program of its own: what users type to start it

  [[nodiscard]] std::string invocation() const {
    return program.empty() ? "overland " + std::string(name) : std::string(program);
  }
};

std::span<const CommandEntry> command_table();

}  // namespace overland::tools
