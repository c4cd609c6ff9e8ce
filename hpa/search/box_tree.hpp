// A bounding-box tree, for asking how near a place is to any of many goals or links.
#pragma once
#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <overland/cell.hpp>

namespace overland::detail {

// Cells over a range of layers. Both ends of each range are included.
struct Box {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;
  std::int32_t lowest = 0;
  std::int32_t highest = 0;

  [[nodiscard]] constexpr Cell corner() const { return {left, top, lowest}; }
  [[nodiscard]] constexpr bool shares_layer(const Box& other) const {
    return lowest <= other.highest && other.lowest <= highest;
  }
  [[nodiscard]] constexpr Box on_every_layer() const { return {left, top, right, bottom, 0, layer_limit - 1}; }
  [[nodiscard]] constexpr Box grown(std::int32_t margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin, lowest, highest};
  }
  friend constexpr auto operator<=>(const Box&, const Box&) = default;
};
constexpr Box box_of(Cell cell) { return {cell.x, cell.y, cell.x, cell.y, cell.layer, cell.layer}; }
constexpr Box box_of(const Rect& rect) {
  return {rect.x, rect.y, rect.x + (rect.width - 1), rect.y + (rect.height - 1), rect.layer, rect.layer};
}

// How many steps along each axis part two boxes.
struct Gap {
  std::int64_t across = 0;
  std::int64_t down = 0;
};
constexpr Gap gap_between(const Box& a, const Box& b) {
  return {std::max({std::int64_t{0}, std::int64_t{a.left} - b.right, std::int64_t{b.left} - a.right}),
          std::max({std::int64_t{0}, std::int64_t{a.top} - b.bottom, std::int64_t{b.top} - a.bottom})};
}
constexpr std::uint64_t squared_length(Gap gap) {
  return static_cast<std::uint64_t>(gap.across * gap.across) + static_cast<std::uint64_t>(gap.down * gap.down);
}

class BoxTree {
 public:
  static constexpr std::uint64_t nowhere = ~std::uint64_t{0};

  void clear() { boxes_.clear(); }
  void add(const Box& box) { boxes_.push_back(box); }
  // Call it after the last `add`.
  void build();
  // Stretches every box over all layers.
  void project();
  [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }

  // The least `measure(gap)` to a box that shares a layer with `from`, or `bound` if that is less. The measure must
  // not fall as the gap grows.
  template <class Measure>
  [[nodiscard]] std::uint64_t least(const Box& from, const Measure& measure, std::uint64_t bound = nowhere) const {
    if (boxes_.empty()) return bound;
    const auto distance = [&](std::size_t node) {
      return from.shares_layer(nodes_[node]) ? measure(gap_between(from, nodes_[node])) : nowhere;
    };
    if (boxes_.size() == 1) return std::min(bound, distance(0));
    lower({0, boxes_.size()}, distance(0), distance, bound);
    return bound;
  }

  // Whether some box is within this squared distance.
  [[nodiscard]] bool near(const Box& from, std::uint64_t squared_distance = 0) const {
    return !each_near(from, squared_distance, [](const Box&) { return false; });
  }
  // Visits those boxes until `visit` returns false, and gives whether it never did.
  template <class Visit>
  bool each_near(const Box& from, std::uint64_t squared_distance, const Visit& visit) const {
    return boxes_.empty() || each_under({0, boxes_.size()}, from, squared_distance, visit);
  }

 private:
  // Nodes are stored parent first, then the whole of each child.
  struct Branch {
    std::size_t node = 0;
    std::size_t leaves = 0;
    [[nodiscard]] Branch first() const { return {node + 1, leaves / 2}; }
    [[nodiscard]] Branch second() const { return {node + leaves / 2 * 2, leaves - leaves / 2}; }
  };

  void build(Branch branch, std::vector<Box>::iterator begin);

  template <class Distance>
  void lower(Branch branch, std::uint64_t here, const Distance& distance, std::uint64_t& bound) const {
    if (here >= bound) return;
    if (branch.leaves == 1) {
      bound = here;
      return;
    }
    std::pair nearer{branch.first(), distance(branch.first().node)};
    std::pair farther{branch.second(), distance(branch.second().node)};
    if (farther.second < nearer.second) std::swap(nearer, farther);
    lower(nearer.first, nearer.second, distance, bound);
    lower(farther.first, farther.second, distance, bound);
  }

  template <class Visit>
  bool each_under(Branch branch, const Box& from, std::uint64_t squared_distance, const Visit& visit) const {
    const Box& box = nodes_[branch.node];
    if (!from.shares_layer(box) || squared_length(gap_between(from, box)) > squared_distance) return true;
    if (branch.leaves == 1) return visit(box);
    return each_under(branch.first(), from, squared_distance, visit) &&
           each_under(branch.second(), from, squared_distance, visit);
  }

  std::vector<Box> boxes_;
  std::vector<Box> nodes_;
};

}  // namespace overland::detail
