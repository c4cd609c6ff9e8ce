// Snaps the ends of a link.
#include "runtime/edit/surface_link.hpp"

#include "chunks/terrain/layer_window.hpp"
#include "chunks/terrain/snap.hpp"

namespace overland::detail {

Link link_of(const SurfaceLink& link, const PageSet& terrain, const VersionParts& parts) {
  const WorldInfo& info = *parts.info;
  PageView view(terrain);
  std::vector<const CostRule*> rules;
  for (std::size_t profile = 0; profile < parts.graphs.size(); ++profile)
    if ((link.profiles >> profile & 1) != 0) rules.push_back(parts.graphs[profile].rule.get());
  if (rules.empty()) rules.push_back(parts.graphs[0].rule.get());

  const auto end_at = [&](Position position) {
    for (const std::size_t needed : {rules.size(), std::size_t{1}}) {
      const auto open = [&](Cell cell) {
        return std::cmp_greater_equal(std::ranges::count_if(rules,
                                                            [&](const CostRule* rule) {
                                                              std::uint8_t cost = blocked;
                                                              read_kind_costs(view, *rule, cell, {&cost, 1});
                                                              return cost != blocked;
                                                            }),
                                      needed);
      };
      const SnapTerms terms{info.bounds, info.layers, info.placement.cell_size, info.has_heights, link.extents};
      if (const auto place = snap(view, terms, in_cells(info.placement, position), position.height, open))
        return place->cell();
    }
    throw Failure(ErrorCode::invalid_argument, "there is no walkable ground near the link's end " + text_of(position));
  };
  return {.from = end_at(link.from),
          .to = end_at(link.to),
          .cost = (link.cost != 0 ? link.cost : distance_between(link.from, link.to)) / info.placement.cell_size,
          .two_way = link.two_way,
          .enabled = link.enabled,
          .profiles = link.profiles,
          .groups = link.groups,
          .tag = link.tag};
}

}  // namespace overland::detail
