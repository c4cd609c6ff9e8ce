// A profile resolved against a world's kinds, and the ground that follows from it.
#pragma once
#include <array>
#include <cstdint>
#include <span>

#include <overland/terrain.hpp>

#include "chunks/grid/ground.hpp"
#include "chunks/pages/page_view.hpp"

namespace overland::detail {

struct CostRule {
  std::array<std::uint8_t, 256> costs{};
  int size = 1;
  int wall_distance_squared = 0;
  std::uint8_t wall_penalty = 0;
  friend bool operator==(const CostRule&, const CostRule&) = default;
};

// Throws a Failure if the profile is out of range.
CostRule resolve(const Profile& profile, std::span<const KindInfo> kinds);

// The cells whose cost may change when the kinds in `changed` do.
Rect influence_of(const Rect& changed, const CostRule& rule);

Ground derive_ground(PageView& view, const CostRule& rule, ChunkCoord chunk, std::int32_t layer);

}  // namespace overland::detail
