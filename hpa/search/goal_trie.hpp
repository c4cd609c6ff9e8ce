// What a GoalSet holds: a crit-bit tree whose versions share their nodes.
#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <overland/goal_set.hpp>

#include "hpa/search/box.hpp"

namespace overland::detail {

// Its shape follows from its keys alone, so the order of changes cannot show in an answer.
struct GoalNode {
  using Key = std::array<std::uint64_t, 3>;  // the last word is the item
  using Pointer = std::shared_ptr<const GoalNode>;

  Box box;
  std::uint32_t some_tags = 0;  // that any item under it has
  std::uint32_t all_tags = 0;   // that each has
  std::array<Pointer, 2> children{};
  std::size_t count = 1;
  Key key{};    // of its first item
  int bit = 0;  // the first at which its children's keys differ

  [[nodiscard]] bool is_item() const { return count == 1; }
};

// The items of a set that pass a filter, as the set was when this was made. Its members are those of BoxTree.
class GoalSelection {
 public:
  GoalSelection() = default;
  GoalSelection(const GoalSet& set, const GoalFilter& filter) : root_(set.by_place_), filter_(filter) {}

  // Whether the set was, whatever the filter.
  [[nodiscard]] bool empty() const { return root_ == nullptr; }

  template <class Measure>
  [[nodiscard]] std::uint64_t least(const Box& from, const Measure& measure, std::uint64_t bound) const {
    const auto distance = [&](const GoalNode& node) {
      return may_hold(node, from) ? measure(gap_between(from, node.box)) : ~std::uint64_t{0};
    };
    if (root_) lower(*root_, distance(*root_), distance, bound);
    return bound;
  }

  template <class Visit>
  bool each_near(const Box& from, std::uint64_t squared_distance, const Visit& visit) const {
    return !root_ || each_under(*root_, from, squared_distance, visit);
  }

 private:
  [[nodiscard]] bool may_hold(const GoalNode& node, const Box& from) const {
    return (filter_.tags & ~node.some_tags) == 0 && (filter_.barred_tags & node.all_tags) == 0 &&
           from.shares_layer(node.box);
  }
  [[nodiscard]] bool accepts(const GoalNode& item) const {
    return filter_.accept == nullptr || filter_.accept(item.key.back(), filter_.context);
  }

  template <class Distance>
  void lower(const GoalNode& node, std::uint64_t here, const Distance& distance, std::uint64_t& bound) const {
    if (here >= bound) return;
    if (node.is_item()) {
      if (accepts(node)) bound = here;
      return;
    }
    const std::array distances{distance(*node.children[0]), distance(*node.children[1])};
    const std::size_t nearer = distances[1] < distances[0] ? 1 : 0;
    for (const std::size_t child : {nearer, 1 - nearer})
      lower(*node.children[child], distances[child], distance, bound);
  }

  template <class Visit>
  bool each_under(const GoalNode& node, const Box& from, std::uint64_t squared_distance, const Visit& visit) const {
    if (!may_hold(node, from) || squared_length(gap_between(from, node.box)) > squared_distance) return true;
    if (node.is_item()) return !accepts(node) || visit(node);
    return each_under(*node.children[0], from, squared_distance, visit) &&
           each_under(*node.children[1], from, squared_distance, visit);
  }

  GoalNode::Pointer root_;
  GoalFilter filter_;
};

}  // namespace overland::detail
