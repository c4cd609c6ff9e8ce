// Whether edits have overtaken an answer.
#pragma once
#include <overland/path.hpp>

#include "runtime/version/version.hpp"

namespace overland::detail {

// Whether an answer from an earlier version is still a path to the goal, of the cost that it states.
bool still_holds(const VersionPtr& version, const Path& path);

}  // namespace overland::detail
