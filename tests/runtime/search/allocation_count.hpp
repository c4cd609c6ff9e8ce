// Counts the calling thread's allocations, by replacing the program's `operator new`.
#pragma once
#include <cstddef>
#include <functional>

namespace overland::test {

std::size_t allocations_in(const std::function<void()>& work);

}  // namespace overland::test
