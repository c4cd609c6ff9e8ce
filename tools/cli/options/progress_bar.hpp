// Showing a person how far a long job has come.
#pragma once
#include <overland/bake.hpp>

#include "tools/cli/options/command.hpp"
#include "tools/cli/options/process.hpp"
#include "tools/cli/output/stopwatch.hpp"

namespace overland::tools {

// Draws only on a terminal, and only once a job has lasted long enough to notice. It wipes its line when destroyed.
class ProgressBar {
 public:
  explicit ProgressBar(Console& console) : console_(console) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::string_view stage, std::uint64_t done, std::uint64_t total);
  // For the library, while this object lives. With a guard, it cancels the job after an interrupt.
  [[nodiscard]] Progress callback(const InterruptGuard* guard = nullptr);

 private:
  Console& console_;
  Stopwatch clock_;
  double shown_at_micros_ = 0;
  std::size_t width_ = 0;
};

}  // namespace overland::tools
