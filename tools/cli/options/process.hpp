// What differs between operating systems: streams, signals and other programs.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "tools/cli/options/command.hpp"

namespace overland::tools {

// The whole of a `main`: runs `program` on the standard streams, and gives the exit status.
int run_process(int argc, char** argv, Exit (*program)(std::span<const std::string> words, Console& console));

// The folder that holds the running program.
std::filesystem::path program_folder(const Console& console);
// Carries on as another program, with no shell between. Throws a Failure if it cannot be started.
Exit become(const std::filesystem::path& program, std::span<const std::string> words);

// While one lives, Ctrl-C or a request to terminate only raises a flag, so that work can stop without litter.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] bool interrupted() const;

 private:
  std::vector<void (*)(int)> earlier_handlers_;
};

}  // namespace overland::tools
