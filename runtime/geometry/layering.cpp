// Peels off one layer at a time, from the bottom. A floor with another left beneath it must wait. Of the rest, a
// minimum cut chooses which wait with it, so that a floor is not parted wherever the one beneath has a hole.
#include "runtime/geometry/layering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "chunks/base/disjoint_sets.hpp"
#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "runtime/geometry/min_cut.hpp"

namespace overland::detail {
namespace {

// An edge of seam is as bad as pushing the floors over this many cells up a layer.
constexpr std::int32_t edge_strength = 16;
// Further than this from any floor that is above another, all is on the lowest layer.
constexpr std::int32_t seam_reach = 24;
constexpr std::int32_t waiting_node = 0;
constexpr std::int32_t placed_node = 1;

// A foothold that has no layer yet. Those of a column come together, from the lowest up.
struct Unplaced {
  Foothold* floor = nullptr;
  std::int32_t rank = 0;  // among all of its column
  std::int32_t node = 0;
  std::int64_t sort = 0;  // the same throughout a terrace
};

class Peeler {
 public:
  Peeler(Footholds& footholds, const Rect& area, const BakeTerms& terms)
      : footholds_(footholds), band_(2 * terms.settings.cell_height) {
    for_each_cell(area, [&](Point cell) {
      std::int32_t rank = 0;
      for (Foothold& floor : footholds.at(cell))
        if (floor.stands != 0) left_.push_back({&floor, rank++});
    });
    area_ = area;
  }

  void run() {
    for (std::int32_t layer = 0; !left_.empty(); ++layer) {
      if (layer == layer_limit) throw Failure(ErrorCode::over_limit, "its floors need more than 256 layers");
      std::vector<bool> waits = choose(layer);
      if (std::ranges::find(waits, false) == waits.end())
        for (std::size_t index = 0; index < left_.size(); ++index) waits[index] = is_above_another(index);
      std::size_t kept = 0;
      for (std::size_t index = 0; index < left_.size(); ++index) {
        left_[index].floor->layer = static_cast<std::uint8_t>(layer);
        if (waits[index]) left_[kept++] = left_[index];
      }
      left_.resize(kept);
    }
  }

 private:
  [[nodiscard]] bool is_above_another(std::size_t index) const {
    return index > 0 && index < left_.size() && left_[index - 1].floor->column == left_[index].floor->column;
  }

  // Calls visit(one, other) for each step between two that are left.
  template <class Visit>
  void for_each_step(const Visit& visit) const {
    for (std::size_t index = 0; index < left_.size(); ++index) {
      for (const Side side : {east, south}) {
        const Foothold* next = footholds_.beyond(*left_[index].floor, side);
        if (next != nullptr && place_[footholds_.index_of(*next)] != no_index)
          visit(index, static_cast<std::size_t>(place_[footholds_.index_of(*next)]));
      }
    }
  }

  // A node is a terrace: connected cells of about one height, which are all covered or all not.
  std::int32_t number_terraces() {
    place_.assign(footholds_.all.size(), no_index);
    for (std::size_t index = 0; index < left_.size(); ++index)
      place_[footholds_.index_of(*left_[index].floor)] = static_cast<std::int32_t>(index);
    for (std::size_t index = 0; index < left_.size(); ++index)
      left_[index].sort = 4 * std::lrint(left_[index].floor->height / band_ + 0.25) +
                          (is_above_another(index) ? 2 : 0) + (is_above_another(index + 1) ? 1 : 0);
    std::vector<std::uint32_t> terraces(left_.size());
    std::iota(terraces.begin(), terraces.end(), 0U);
    for_each_step([&](std::size_t one, std::size_t other) {
      if (left_[one].sort == left_[other].sort)
        unite(terraces, static_cast<std::uint32_t>(one), static_cast<std::uint32_t>(other));
    });
    std::int32_t nodes = placed_node + 1;
    for (std::size_t index = 0; index < left_.size(); ++index) {
      const std::size_t root = root_of(terraces, static_cast<std::uint32_t>(index));
      left_[index].node = is_above_another(index) ? waiting_node : root == index ? nodes++ : left_[root].node;
    }
    return nodes;
  }

  std::vector<bool> choose(std::int32_t layer) {
    std::vector<bool> waits(left_.size());
    bool stacked = false;
    for (std::size_t index = 1; index < left_.size() && !stacked; ++index) stacked = is_above_another(index);
    if (!stacked) return waits;

    const std::int32_t nodes = number_terraces();
    std::vector<Tie> ties;
    for_each_step([&](std::size_t one, std::size_t other) {
      if (left_[one].node != left_[other].node) ties.push_back({left_[one].node, left_[other].node, edge_strength});
    });
    std::vector<std::int32_t> anchors(nodes);
    for (std::size_t index = 0; index < left_.size(); ++index) {
      const auto& [floor, rank, node, sort] = left_[index];
      anchors[node] += is_above_another(index + 1) ? 1 : 0;
      for (const Side side : all_sides) {
        if (floor->crossing[side] == 0 || place_[floor->next[side]] != no_index) continue;
        const Foothold* next = footholds_.beyond(*floor, side);
        if (next == nullptr) continue;
        const bool outside = !area_.contains(cell_of(footholds_.cell_of(*next), 0));
        if (outside && rank == layer) anchors[node] += edge_strength;
      }
    }
    for (std::int32_t node = placed_node + 1; node < nodes; ++node)
      if (anchors[node] > 0) ties.push_back({node, placed_node, anchors[node]});
    const std::vector<bool> waiting = with_source(nodes, std::move(ties), waiting_node, placed_node);
    for (std::size_t index = 0; index < left_.size(); ++index) waits[index] = waiting[left_[index].node];
    return waits;
  }

  Footholds& footholds_;
  double band_;
  Rect area_;
  std::vector<Unplaced> left_;
  std::vector<std::int32_t> place_;  // of each foothold in `left_`
};

}  // namespace

void assign_layers(Footholds& footholds, const Rect& area, const BakeTerms& terms) {
  Rect stacked;
  for_each_cell(area, [&](Point cell) {
    const std::span<const Foothold> floors = footholds.at(cell);
    if (floors.size() > 1 && std::ranges::count(floors, 0, &Foothold::stands) + 1 < std::ssize(floors))
      stacked = enclose(stacked, {cell.x, cell.y, 1, 1});
  });
  if (stacked.empty()) return;
  stacked.layer = area.layer;
  Peeler(footholds, overlap(grown(stacked, seam_reach), area), terms).run();
}

}  // namespace overland::detail
