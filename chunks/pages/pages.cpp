// The immutable units in which a world is stored, cached and replaced.
#include "chunks/pages/pages.hpp"

#include <algorithm>
#include <numeric>

namespace overland::detail {

const Link* LinkPage::find(LinkId id) const {
  const auto found = std::ranges::lower_bound(links, id, {}, &std::pair<LinkId, Link>::first);
  return found != links.end() && found->first == id ? &found->second : nullptr;
}

void ConnectionPage::index_edges() {
  by_target.resize(edges.size());
  std::iota(by_target.begin(), by_target.end(), 0U);
  std::ranges::stable_sort(by_target, {}, [this](std::uint32_t edge) { return edges[edge].to; });
}

std::optional<std::uint32_t> ConnectionPage::index_of(Component component) const {
  const auto found = std::ranges::lower_bound(components, component);
  if (found == components.end() || *found != component) return std::nullopt;
  return static_cast<std::uint32_t>(found - components.begin());
}

}  // namespace overland::detail
