// The zones of an overlay, and what they do to the cells of each page.
#pragma once
#include <cstdint>
#include <memory>
#include <vector>

#include <overland/overlay.hpp>

#include "chunks/terrain/cost_rule.hpp"
#include "runtime/version/obstacles.hpp"

namespace overland::detail {

// A zone that has been checked, with its own copy of everything.
struct KeptZone {
  // Throws a Failure if it is no shape, or beyond the limits.
  KeptZone(const Zone& zone, const WorldInfo& world);

  [[nodiscard]] bool on_every_layer() const { return shape.shape == Obstacle::Shape::solid; }

  Obstacle shape;
  Rect extent;
  std::uint8_t extra;
  bool blocked;
  std::vector<std::uint8_t> extras;

  friend bool operator==(const KeptZone&, const KeptZone&) = default;
};
using ZonePtr = std::shared_ptr<const KeptZone>;
using ZoneList = std::vector<ZonePtr>;
using ZonesByPage = PersistentMap<ClusterCoord, std::shared_ptr<const ZoneList>>;  // on any layer

// Rectangles around the cells of `part` on which two zones with `extras` for one box differ.
std::vector<Rect> differing_cells(const KeptZone& one, const KeptZone& other, const Rect& part);

class ZoneCosts final : public AddedCosts {
 public:
  // `beneath` is optional.
  ZoneCosts(ZonesByPage zones, std::shared_ptr<const WorldInfo> world, std::shared_ptr<const AddedCosts> beneath)
      : zones_(std::move(zones)), world_(std::move(world)), beneath_(std::move(beneath)) {}

  void add_to(const TerrainPage& page, Cell first, std::span<std::uint8_t> costs) const override;

 private:
  ZonesByPage zones_;
  std::shared_ptr<const WorldInfo> world_;
  std::shared_ptr<const AddedCosts> beneath_;
};

}  // namespace overland::detail
