// Wall time.
#pragma once
#include <chrono>

namespace overland::tools {

// Runs from its construction.
class Stopwatch {
 public:
  [[nodiscard]] double micros() const {
    return std::chrono::duration<double, std::micro>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace overland::tools
