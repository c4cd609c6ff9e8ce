// Hints to the compiler and the processor. None changes a result.
#pragma once
#include <cassert>
#include <cstddef>

namespace overland::detail {

// Debug builds check it, and others rely on it.
[[gnu::always_inline]] inline void assume([[maybe_unused]] bool holds) {
  assert(holds);
#if defined(__GNUC__)
  if (!holds) __builtin_unreachable();
#endif
}

// Starts to bring memory into the cache.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
  for (std::size_t byte = 0; byte < bytes; byte += 64) __builtin_prefetch(static_cast<const char*>(first) + byte);
#endif
}

}  // namespace overland::detail
