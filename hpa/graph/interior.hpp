// The inside of one cluster: its children's entrances as one network, and the distances across it.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "chunks/pages/page_view.hpp"
#include "hpa/graph/entrances.hpp"
#include "hpa/graph/strips.hpp"

namespace overland::detail {

// Scratch for one thread. An entrance of a child is known by its place in the labels of `components()`.
class Interior {
 public:
  // The view must hold on to the children for as long as this is used.
  void load(PageView& view, Sheet sheet, ClusterCoord cluster);

  [[nodiscard]] const Components& components() const { return components_; }
  [[nodiscard]] CostRange range() const { return range_; }
  // Whether every child has a matrix, as measuring needs.
  [[nodiscard]] bool measurable() const;

  // The children's entrances along one side, as the cluster would list them.
  [[nodiscard]] Border crossings(Side side) const;
  [[nodiscard]] std::vector<std::uint32_t> places_of(std::span<const Entrance> entrances) const;

  // Finds the distance to every entrance from each of these, which are on the cluster's border.
  void measure_from(std::span<const std::uint32_t> places);
  // Between two of those, by their index. `no_way` if there is none, or it is as long as that.
  [[nodiscard]] std::uint32_t distance(std::size_t a, std::size_t b) const {
    return strips_of(a)[ids_[sources_[b]]][a % strip_width];
  }
  // For each pair of them, the children on a way that is at most `slack` dearer than the best.
  [[nodiscard]] std::vector<std::uint16_t> passages(std::uint32_t slack) const;

 private:
  // The child on the other side of an inner entrance, and its node there.
  struct Twin {
    std::uint16_t child = cluster_children;
    std::uint16_t node = 0;
  };

  void pair_twins();
  void spread(Strip* strips);
  [[nodiscard]] const Strip* strips_of(std::size_t source) const { return &strips_[source / strip_width * id_count_]; }
  [[nodiscard]] int child_holding(std::uint32_t place) const;

  ClusterCoord cluster_;
  std::array<const EntranceGraph*, cluster_children> children_{};
  Components components_;
  CostRange range_;

  std::vector<std::uint32_t> ids_;  // by place; twins share one
  std::vector<Twin> twins_;         // by place
  std::vector<Via> inner_;          // the entrances that two children share
  std::size_t id_count_ = 0;
  std::vector<std::uint32_t> sources_;
  std::vector<Strip> strips_;  // by group of sources, then by id
  std::array<std::vector<std::uint16_t>, cluster_children> fresh_;
  std::vector<bool> is_fresh_;  // by place
};

}  // namespace overland::detail
