// Chooses which of its children's entrances a cluster keeps on one border.
#pragma once
#include "hpa/graph/interior.hpp"

namespace overland::detail {

// Whether a border has so few crossings that all are kept.
bool is_sparse(const Border& crossings, Level level);

// The crossings to keep on the border between two clusters. Each that is dropped is connected to one that is kept,
// inside both. The two clusters get the same answer.
Border thin(const Border& crossings, Level level, Interior& inside, Interior& outside);

}  // namespace overland::detail
