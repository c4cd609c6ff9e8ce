// A move that the grid of one layer does not show: a link, or a step over a seam.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>

#include <overland/terrain.hpp>

#include "chunks/grid/geometry.hpp"
#include "chunks/grid/steps.hpp"

namespace overland::detail {

// Who may take an arc, and which way. The two squares at its ends each list it, from their own side.
struct Passability {
  std::uint32_t groups = 0;
  bool by_link = false;
  bool leaves = true;   // whether it leads to the far end
  bool arrives = true;  // whether it leads from there

  [[nodiscard]] constexpr Passability from_far_end() const { return {groups, by_link, arrives, leaves}; }
  // Whether whoever may take the other may take this.
  [[nodiscard]] constexpr bool covers(const Passability& other) const {
    return (groups & ~other.groups) == 0 && by_link <= other.by_link && leaves >= other.leaves &&
           arrives >= other.arrives;
  }
  friend constexpr auto operator<=>(const Passability&, const Passability&) = default;
};

// Which arcs a search follows. A backward one measures the way to its sources, and so goes against them.
struct ArcFilter {
  std::uint32_t barred = 0;
  bool backward = false;

  [[nodiscard]] constexpr bool spreads_out(const Passability& arc) const {
    return (arc.groups & barred) == 0 && (backward ? arc.arrives : arc.leaves);
  }
  [[nodiscard]] constexpr bool spreads_in(const Passability& arc) const { return spreads_out(arc.from_far_end()); }
};

// Both ends are passable.
struct Arc : Passability {
  std::uint16_t near = 0;      // the index of its cell in this chunk
  std::uint16_t cost_sum = 0;  // of a step's two cells
  Cell far{};
  std::uint32_t ticks = 0;
  bool diagonal = false;  // of a step
  bool inner = false;     // whether it is a link that the chunk's own distances take in
  LinkId link = LinkId::none;
  double cost = 0;  // of a link
  std::uint64_t tag = 0;

  [[nodiscard]] constexpr Spot spot() const { return spot_at(near); }
  // At least 1, and at most `no_way`.
  [[nodiscard]] constexpr std::uint32_t length(StepLengths lengths) const {
    if (lengths.are_ticks()) return ticks;
    return by_link ? static_cast<std::uint32_t>(std::clamp<double>(cost * lengths.straight + 0.5, 1, no_way))
                   : lengths.of(diagonal, cost_sum);
  }
  [[nodiscard]] constexpr auto order() const { return std::tuple(near, link, far.layer, far.y, far.x); }
  friend bool operator==(const Arc&, const Arc&) = default;
};

constexpr Arc seam_step(Spot near, Cell far, bool diagonal, std::uint32_t cost_sum) {
  return {{},  static_cast<std::uint16_t>(near.index()), static_cast<std::uint16_t>(cost_sum),
          far, step_ticks(diagonal, cost_sum),           diagonal};
}

// A link as the cell at one of its ends sees it.
inline Arc link_arc(LinkId id, const Link& link, bool from_start) {
  // Any number of links this cheap leave a chunk's distances far from overflowing.
  constexpr double dearest_inner = 4096;
  const Passability forward{link.groups, true, true, link.two_way};
  Arc arc{from_start ? forward : forward.from_far_end()};
  arc.near = static_cast<std::uint16_t>(spot_of(from_start ? link.from : link.to).index());
  arc.far = from_start ? link.to : link.from;
  // At least 1, so that no cycle of links is free.
  arc.ticks = std::max(1U, static_cast<std::uint32_t>(std::ceil(link.cost * straight_ticks - 1e-9)));
  arc.inner = square_of(link.from) == square_of(link.to) && link.cost <= dearest_inner;
  arc.link = id;
  arc.cost = link.cost;
  arc.tag = link.tag;
  return arc;
}

constexpr bool serves(const Link& link, ProfileId profile) {
  return link.enabled && (link.profiles >> static_cast<int>(profile) & 1) != 0 && link.from != link.to;
}

}  // namespace overland::detail
