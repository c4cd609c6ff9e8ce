// Labels what is connected within a rectangle of squares.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "chunks/pages/pages.hpp"

namespace overland::detail {

// As much of a square as connectivity needs.
struct BorderLabels {
  std::array<std::uint32_t, 5> side_starts{};
  std::vector<std::uint32_t> labels;  // of each entrance: the first that is connected to it inside
};
BorderLabels border_labels(const Chunk& chunk);
BorderLabels border_labels(const ClusterPage& cluster);

// `children` are in rows of `width`. Each label is the place, in the labels, of the first entrance connected to it.
Components join(std::span<const BorderLabels> children, int width);

// Renames the labels as a cluster's page has them. `places` are those of its own entrances in the labels.
void name_by_entrances(Components& components, std::span<const std::uint32_t> places);

}  // namespace overland::detail
