// Asks the allocator what is in use.
#include "tools/bench/paths/heap_meter.hpp"

#include <algorithm>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
#define OVERLAND_HAS_MALLINFO
#endif

namespace overland::tools::bench {
namespace {

std::optional<std::uint64_t> heap_in_use() {
#ifdef OVERLAND_HAS_MALLINFO
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return std::nullopt;
#endif
}

}  // namespace

HeapMeter::HeapMeter() : start_(heap_in_use()) {}

std::optional<std::uint64_t> HeapMeter::growth() const {
  if (!start_) return std::nullopt;
  return std::max(*heap_in_use(), *start_) - *start_;
}

}  // namespace overland::tools::bench
