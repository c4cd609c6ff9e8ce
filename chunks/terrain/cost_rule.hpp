// A profile resolved against a world's kinds.
#pragma once
#include <array>
#include <cstdint>
#include <span>

#include <memory>
#include <overland/terrain.hpp>

#include "chunks/grid/ground.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// Costs that a walker adds to those of the terrain. It never changes, and any thread may read it.
class AddedCosts {
 public:
  virtual ~AddedCosts() = default;
  // Raises or blocks the costs of a run of cells along a row of the page.
  virtual void add_to(const TerrainPage& page, Cell first, std::span<std::uint8_t> costs) const = 0;
};

struct CostRule {
  std::array<std::uint8_t, 256> costs{};
  int size = 1;
  int wall_distance_squared = 0;
  std::uint8_t wall_penalty = 0;
  std::uint8_t shape_bit = 1;
  std::shared_ptr<const AddedCosts> added{};
  // How far the wall distance reaches along one axis, this far along the other.
  [[nodiscard]] int wall_reach(int across = 0) const;
  friend bool operator==(const CostRule&, const CostRule&) = default;
};

// Throws a Failure if the profile is out of range.
CostRule resolve(const Profile& profile, std::span<const KindInfo> kinds);

// The cells whose ground may change when the terrain in `changed` does. Seams carry that to other layers.
Rect influence_of(const Rect& changed, const CostRule& rule, Features features);

}  // namespace overland::detail
