// One step of the abstract search, in vectors: a square takes what its neighbours offer and passes it on.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "chunks/grid/steps.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// "No way", for costs of either width. 32 bits serve all but the longest paths.
template <class Cost>
inline constexpr Cost unreached = sizeof(Cost) == 4 ? Cost{no_way} : static_cast<Cost>(never);

// Each array has a cost for each node of the square, and is padded to a multiple of `matrix_padding`.
template <class Cost>
struct Expansion {
  const EntranceGraph* graph = nullptr;
  Cost* leaving = nullptr;          // the best cost of each by any way, padded with zeros
  Cost* entering = nullptr;         // the cost of entering by each from outside
  const Cost* estimates = nullptr;  // of the rest of the way
  // For each side, what the neighbour's entrances cost. Only that side's entries count, but all are read.
  std::array<const Cost*, 4> offers{};
  std::span<const std::uint32_t> entered{};  // nodes whose costs the caller has just lowered
};

template <class Cost>
struct Expanded {
  std::array<Cost, 4> keys;  // for each side, the least cost and estimate of an entrance that was lowered from within
  std::size_t entries;       // how many entrances were entered by
};

void expand_square(const Expansion<std::uint32_t>& square, Expanded<std::uint32_t>& result);
void expand_square(const Expansion<std::uint64_t>& square, Expanded<std::uint64_t>& result);

}  // namespace overland::detail
