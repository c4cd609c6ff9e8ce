// The links of one version of a world.
#pragma once
#include <utility>
#include <vector>

#include <overland/terrain.hpp>

namespace overland::detail {

// By rising handle, switched off ones included. Versions share one table for as long as no link changes.
using LinkTable = std::vector<std::pair<LinkId, Link>>;

// Null if there is none.
const Link* find_link(const LinkTable& links, LinkId id);

}  // namespace overland::detail
