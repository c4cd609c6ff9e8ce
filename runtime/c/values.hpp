// Plain values, between their C and C++ forms.
#pragma once
#include <algorithm>
#include <chrono>
#include <vector>

#include <overland/pathfinder.hpp>

#include "runtime/c/call.hpp"

namespace overland::detail::c {

inline Cell from_c(const overland_cell& cell) { return {cell.x, cell.y, cell.layer}; }
inline Rect from_c(const overland_rect& rect) { return {rect.x, rect.y, rect.width, rect.height, rect.layer}; }
inline Vec2 from_c(const overland_vec2& point) { return {point.x, point.y}; }
inline Position from_c(const overland_position& position) { return {position.x, position.y, position.height}; }
inline WorldBox from_c(const overland_box& box) { return {from_c(box.low), from_c(box.high)}; }
inline SnapExtents from_c(const overland_extents& extents) { return {extents.across, extents.up}; }
inline Placement from_c(const overland_placement& placement) {
  return {from_c(placement.origin), placement.cell_size, placement.y_up != 0};
}

inline overland_cell to_c(const Cell& cell) { return {cell.x, cell.y, cell.layer}; }
inline overland_position to_c(const Position& position) { return {position.x, position.y, position.height}; }
inline overland_box to_c(const WorldBox& box) { return {to_c(box.low), to_c(box.high)}; }
inline overland_extents to_c(const SnapExtents& extents) { return {extents.across, extents.up}; }
inline overland_link_use to_c(const LinkUse& use) { return {use.point, static_cast<std::uint64_t>(use.link), use.tag}; }
inline overland_rect to_c(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height, rect.layer}; }
inline overland_vec2 to_c(const Vec2& point) { return {point.x, point.y}; }
inline overland_cell_cost to_c(const CellCost& reached) { return {to_c(reached.cell), reached.cost}; }
inline overland_placement to_c(const Placement& placement) {
  return {to_c(placement.origin), placement.cell_size, placement.y_up};
}

inline Kind kind_of(std::int32_t kind) { return static_cast<Kind>(in_range(kind, 0, 255, "the kind")); }

inline SurfaceObstacle from_c(const overland_surface_obstacle& given) {
  const Vec2 facing = from_c(given.facing);
  return {.base = from_c(given.base),
          .height = given.height,
          .half_size = from_c(given.half_size),
          .radius = given.radius,
          .facing = facing == Vec2{} ? Vec2{1, 0} : facing,
          .kind = kind_of(given.kind)};
}

inline ProfileId profile_id(std::int32_t number) {
  return static_cast<ProfileId>(in_range(number, 0, profile_limit - 1, "the profile"));
}

inline Walker from_c(const overland_walker& walker) { return {profile_id(walker.profile), walker.barred_links}; }

inline Budget from_c(const overland_budget& budget) {
  constexpr std::uint64_t ten_years = 315'360'000'000'000;  // beyond it, a deadline in nanoseconds could overflow
  return {std::chrono::microseconds(std::min(budget.microseconds, ten_years)), budget.work};
}

inline Link from_c(const overland_link& link) {
  return {.from = from_c(link.from),
          .to = from_c(link.to),
          .cost = link.cost,
          .two_way = link.one_way == 0,
          .enabled = link.disabled == 0,
          .profiles = ~link.barred_profiles,
          .groups = link.groups,
          .tag = link.tag};
}

inline overland_link to_c(const Link& link) {
  return {.from = to_c(link.from),
          .to = to_c(link.to),
          .cost = link.cost,
          .barred_profiles = ~link.profiles,
          .tag = link.tag,
          .groups = link.groups,
          .one_way = !link.two_way,
          .disabled = !link.enabled};
}

inline CellEdge cell_edge(overland_edge edge) { return enumerated(edge, CellEdge::south, "the edge"); }

inline Seam from_c(const overland_seam& seam) {
  return {from_c(seam.from), cell_edge(seam.edge), seam.length, seam.to_layer};
}

inline overland_seam to_c(const Seam& seam) {
  return {to_c(seam.from), static_cast<overland_edge>(seam.edge), seam.length, seam.to_layer};
}

inline std::size_t byte_count(std::uint64_t bytes) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, SIZE_MAX));
}

// Replaces `ours` with the caller's array, and keeps its memory.
template <class Theirs, class Ours>
void read_list(const Theirs* items, std::size_t count, const char* name, std::vector<Ours>& ours) {
  const std::span<const Theirs> theirs = array(items, count, name);
  ours.clear();
  ours.reserve(count);
  for (const Theirs& item : theirs) ours.push_back(from_c(item));
}

template <class List, class Item>
void write_list(const List& list, Item* items, std::size_t capacity, std::size_t* count) {
  write_list(list, items, capacity, count, [](const auto& item) { return to_c(item); });
}

}  // namespace overland::detail::c
