// A link between positions becomes one between cells.
#pragma once
#include <overland/edits.hpp>

#include "runtime/version/version_parts.hpp"

namespace overland::detail {

// It reads only terrain, so the graph may be behind. Throws a Failure if an end is near no ground.
Link link_of(const SurfaceLink& link, const PageSet& terrain, const VersionParts& parts);

}  // namespace overland::detail
