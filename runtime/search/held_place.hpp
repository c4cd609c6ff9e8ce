// A disc that is shut for one walker, because somebody stands there.
#pragma once
#include <cstdint>

#include <overland/cell.hpp>

namespace overland::detail {

struct HeldPlace {
  Vec2 centre;
  double radius = 0;
  std::int32_t layer = 0;
  friend bool operator==(const HeldPlace&, const HeldPlace&) = default;
};

}  // namespace overland::detail
