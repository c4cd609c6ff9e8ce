// What the user has chosen. The mouse, the keys and the panel all change this, and the scene follows it.
#pragma once
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <overland/query.hpp>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools::viewer {

enum class Tool : std::uint8_t { route, brush };

enum class Overlay : std::uint8_t { chunks, entrances, regions, resident, trace, flow, clearance };

// In the order of Overlay, which is also that of the digit keys.
inline constexpr std::array overlay_labels{"Chunks",       "Entrances",  "Regions",         "Resident pages",
                                           "Search trace", "Flow field", "No room to stand"};

using LevelSet = std::bitset<detail::number(detail::Level::highest) + 1>;

inline constexpr int largest_brush = 256;

struct Controls {
  Tool tool = Tool::route;
  std::int32_t layer = 0;
  std::optional<Cell> hover;

  std::optional<Cell> start;
  std::optional<Cell> goal;
  ProfileId profile = ProfileId::standard;
  Algorithm algorithm = Algorithm::hierarchy;
  bool smooth = false;
  bool nearest = false;

  Kind brush_kind = 0;
  int brush_size = 4;

  int crowd_size = 500;
  int crowd_speed = 20;

  std::array<bool, overlay_labels.size()> overlays{};
  LevelSet entrance_levels = LevelSet().set();

  [[nodiscard]] bool shows(Overlay overlay) const { return overlays[static_cast<std::size_t>(overlay)]; }
  [[nodiscard]] Rect brush_at(Cell cell) const {
    return {cell.x - brush_size / 2, cell.y - brush_size / 2, brush_size, brush_size, cell.layer};
  }
};

}  // namespace overland::tools::viewer
