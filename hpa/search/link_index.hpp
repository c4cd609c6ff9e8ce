// The links that one profile may take, arranged for searching. It follows from the links alone, not the terrain.
#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <overland/terrain.hpp>

#include "chunks/grid/geometry.hpp"
#include "hpa/search/box_tree.hpp"
#include "hpa/search/fine_cost.hpp"

namespace overland::detail {

// One direction of a link. Its ends may be blocked.
struct LinkArc {
  Cell from;
  Cell to;
  std::uint32_t groups = 0;
  Fine fine = 0;
  double cost = 0;
  LinkId link = LinkId::none;
  std::uint64_t tag = 0;
};

class LinkIndex {
 public:
  // How many of the swiftest arcs a heuristic takes into account one by one.
  static constexpr std::size_t shortcut_limit = 32;

  LinkIndex(std::span<const std::pair<LinkId, Link>> links, ProfileId profile, Moves moves);
  LinkIndex(const LinkIndex&) = delete;
  LinkIndex& operator=(const LinkIndex&) = delete;

  [[nodiscard]] bool has_any(std::uint32_t barred) const;
  // By layer, chunk and cell of their start.
  [[nodiscard]] std::span<const LinkArc> arcs() const { return arcs_; }
  [[nodiscard]] std::span<const LinkArc> arcs_from(ChunkCoord chunk, std::int32_t layer) const;
  [[nodiscard]] std::span<const LinkArc> arcs_from(Cell cell) const;
  // Null if that link does not lead from there.
  [[nodiscard]] const LinkArc* find(Cell from, LinkId link) const;
  [[nodiscard]] bool has_end_in(const Box& box) const { return ends_.near(box); }

  // The arcs that cost least for the ground that they cover, seen from above.
  [[nodiscard]] std::span<const LinkArc* const> shortcuts() const { return shortcuts_; }
  // No other arc costs less than this for each cell's length that it covers.
  [[nodiscard]] double least_rate() const { return least_rate_; }

 private:
  void find_shortcuts(Moves moves);

  std::vector<LinkArc> arcs_;
  std::vector<std::uint32_t> distinct_groups_;
  BoxTree ends_;
  std::vector<const LinkArc*> shortcuts_;
  double least_rate_ = 255;
};

}  // namespace overland::detail
