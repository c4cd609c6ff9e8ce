// How memory is measured.
#pragma once
#include <cstdint>
#include <optional>

namespace overland::tools::bench {

// How far the heap in use has grown since construction. Only the GNU C library tells.
class HeapMeter {
 public:
  HeapMeter();
  [[nodiscard]] std::optional<std::uint64_t> growth() const;

 private:
  std::optional<std::uint64_t> start_;
};

}  // namespace overland::tools::bench
