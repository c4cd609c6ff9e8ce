// A picture of where a crowd has walked.
#pragma once
#include <overland/world.hpp>

#include "tools/generate/crowd_record.hpp"
#include "tools/picture/bitmap.hpp"

namespace overland::tools {

// A map for each layer that was walked on, with a line for each agent and a disc where it is now. Throws a Failure.
Bitmap draw_tracks(World& world, const CrowdRecord& record);

}  // namespace overland::tools
