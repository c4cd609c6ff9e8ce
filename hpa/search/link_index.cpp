// The links that one profile may take, arranged for searching. It follows from the links alone, not the terrain.
#include "hpa/search/link_index.hpp"

#include <algorithm>
#include <tuple>

namespace overland::detail {
namespace {

using ChunkOrder = std::pair<std::int32_t, ChunkCoord>;
using CellOrder = std::tuple<ChunkOrder, std::int32_t, std::int32_t>;

ChunkOrder chunk_order(Cell cell) { return {cell.layer, chunk_of(point_of(cell))}; }
CellOrder cell_order(Cell cell) { return {chunk_order(cell), cell.y, cell.x}; }

template <class Order>
std::span<const LinkArc> arcs_with(const std::vector<LinkArc>& arcs, const Order& wanted, Order (*order)(Cell)) {
  const auto first =
      std::partition_point(arcs.begin(), arcs.end(), [&](const LinkArc& arc) { return order(arc.from) < wanted; });
  const auto last = std::find_if(first, arcs.end(), [&](const LinkArc& arc) { return order(arc.from) != wanted; });
  return {arcs.data() + (first - arcs.begin()), static_cast<std::size_t>(last - first)};
}

}  // namespace

LinkIndex::LinkIndex(std::span<const std::pair<LinkId, Link>> links, ProfileId profile, Moves moves) {
  for (const auto& [id, link] : links) {
    if (!link.enabled || (link.profiles >> static_cast<int>(profile) & 1) == 0 || link.from == link.to) continue;
    arcs_.push_back({link.from, link.to, link.groups, to_fine(link.cost), link.cost, id, link.tag});
    if (link.two_way) arcs_.push_back({link.to, link.from, link.groups, to_fine(link.cost), link.cost, id, link.tag});
    distinct_groups_.push_back(link.groups);
    ends_.add(box_of(link.from));
    ends_.add(box_of(link.to));
  }
  std::sort(arcs_.begin(), arcs_.end(), [](const LinkArc& a, const LinkArc& b) {
    return a.from == b.from ? a.link < b.link : cell_order(a.from) < cell_order(b.from);
  });
  std::sort(distinct_groups_.begin(), distinct_groups_.end());
  distinct_groups_.erase(std::unique(distinct_groups_.begin(), distinct_groups_.end()), distinct_groups_.end());
  ends_.build();
  find_shortcuts(moves);
}

void LinkIndex::find_shortcuts(Moves moves) {
  std::vector<std::pair<double, const LinkArc*>> rates;
  for (const LinkArc& arc : arcs_) {
    const Gap gap = gap_between(box_of(arc.from), box_of(arc.to));
    const Fine length = open_distance(moves, gap.across, gap.down, 2 * fine_straight, 2 * fine_diagonal);
    if (length > 0) rates.emplace_back(static_cast<double>(arc.fine) / static_cast<double>(length), &arc);
  }
  std::sort(rates.begin(), rates.end());
  if (rates.size() > shortcut_limit) least_rate_ = rates[shortcut_limit].first;
  for (const auto& [rate, arc] : rates)
    if (rate < least_rate_) shortcuts_.push_back(arc);
}

bool LinkIndex::has_any(std::uint32_t barred) const {
  return std::any_of(distinct_groups_.begin(), distinct_groups_.end(),
                     [barred](std::uint32_t groups) { return (groups & barred) == 0; });
}

std::span<const LinkArc> LinkIndex::arcs_from(ChunkCoord chunk, std::int32_t layer) const {
  return arcs_with(arcs_, ChunkOrder{layer, chunk}, chunk_order);
}

std::span<const LinkArc> LinkIndex::arcs_from(Cell cell) const {
  return arcs_with(arcs_, cell_order(cell), cell_order);
}

const LinkArc* LinkIndex::find(Cell from, LinkId link) const {
  for (const LinkArc& arc : arcs_from(from))
    if (arc.link == link) return &arc;
  return nullptr;
}

}  // namespace overland::detail
