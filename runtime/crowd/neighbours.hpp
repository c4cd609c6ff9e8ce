// Finding the agents near an agent.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "chunks/terrain/moves.hpp"
#include "runtime/crowd/avoidance.hpp"

namespace overland::detail {

// What others see of an agent during one move.
struct Body {
  std::int32_t x = 0;  // the cell under its centre
  std::int32_t y = 0;
  Vector offset;
  float radius = 0;
  std::uint8_t layer = 0;
  std::uint8_t inset_x = 0;  // from the cell that it stands on
  std::uint8_t inset_y = 0;
  bool near_edges = false;
  bool still = false;
  Vector velocity;
  float firmness = 1;  // the share of their radii that it and others keep apart
  std::uint32_t agent = 0;
  std::uint64_t settled_at = 0;  // if it has arrived: a key of its goal
};

struct Neighbour {
  const Body* body = nullptr;
  Vector towards;  // from centre to centre; never zero
  float gap = 0;   // between the two discs
};

// Bodies sorted into square buckets. The table of buckets wraps around, so its size follows the crowd's and not the
// world's. Any number of threads may read it.
class BodyGrid {
 public:
  void build(std::span<const Body> bodies, float sight);
  // Near ones are near in this order.
  [[nodiscard]] std::span<const Body> bodies() const { return sorted_; }
  // Fills `nearest` from its front with those whose gap to one of `bodies()` is under `sight`, the nearest first. It
  // sees over seams, and not through thin walls.
  std::span<const Neighbour> find(const Body& body, const Grounds& grounds, float sight,
                                  std::span<Neighbour> nearest) const;

 private:
  [[nodiscard]] std::uint32_t bucket(std::int32_t column, std::int32_t row) const {
    const std::uint32_t mask = (1U << table_shift_) - 1;
    return (static_cast<std::uint32_t>(row) & mask) << table_shift_ | (static_cast<std::uint32_t>(column) & mask);
  }

  int bucket_shift_ = 0;
  int table_shift_ = 0;
  float largest_radius_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<Body> sorted_;
};

}  // namespace overland::detail
