// A whole picture: maps side by side, with captions and a legend.
#pragma once
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <overland/world.hpp>

#include "tools/picture/overlays.hpp"

namespace overland::tools {

inline constexpr int least_picture_side = 64;
inline constexpr int picture_side_limit = 4096;

struct Panel {
  std::string title{};
  std::string subtitle{};
  std::vector<Route> routes{};
};

struct PictureOptions {
  // Of the maps together, in pixels, without captions. Unset: 1024 for one map, and more for several.
  std::optional<int> side{};
  // Empty: all of the world, or the surroundings of the routes if they would be lost in it.
  Rect crop{};
  // Unset: those that the routes visit, or with no route the lowest sixteen. Each gets a map in every panel.
  std::optional<std::int32_t> layer{};
  bool chunks = false;
  bool entrances = false;
  bool links = true;
  bool oblique = false;  // one map of all layers, as seen from a slant, with nothing on it but routes
  ProfileId profile = ProfileId::standard;  // whose entrances
  Progress progress{};
};

// Throws a Failure if the crop or the layer misses the world, or a page is damaged.
Bitmap draw_picture(World& world, std::span<const Panel> panels, const PictureOptions& options);

}  // namespace overland::tools
