// The first version of a world, from each place that a world can come from.
#pragma once
#include <filesystem>

#include <overland/world.hpp>

#include "chunks/format/binary.hpp"
#include "runtime/version/version.hpp"

namespace overland::detail {

VersionPtr open_file(const std::filesystem::path& file, const WorldOptions& options);
VersionPtr open_image(ByteSpan image, const WorldOptions& options);
VersionPtr open_image(Bytes&& image, const WorldOptions& options);
VersionPtr open_served(PageReader reader, const WorldOptions& options);
VersionPtr create_world(const Terrain& terrain, const WorldOptions& options);

// As `World::open_memory`, but the world keeps the bytes.
Result<World> open_owned_image(Bytes image, const WorldOptions& options);

}  // namespace overland::detail
