// The options that say how a map becomes terrain.
#pragma once
#include <filesystem>

#include "tools/cli/options.hpp"

namespace overland::tools {

class MapSource {};

}  // namespace overland::tools
