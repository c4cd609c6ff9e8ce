// Where values enter a field other than by a step: its sources, and the ends of links.
#include "runtime/field/field_ports.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

static_assert(2 * field_cost_limit * straight_ticks < no_way);

std::vector<LinkDirection> arcs_of(const LinkTable& links, const FieldOptions& options) {
  std::vector<LinkDirection> arcs;
  for (const auto& [id, link] : links) {
    const bool allowed = (link.profiles >> static_cast<int>(options.walker.profile) & 1) != 0;
    if (!link.enabled || !allowed || (link.groups & options.walker.barred_links) != 0) continue;
    const std::uint32_t ticks = std::max<std::uint32_t>(field_ticks(link.cost), 1);
    const auto [near, far] = options.outward ? std::pair{link.from, link.to} : std::pair{link.to, link.from};
    arcs.push_back({id, false, near, far, link.tag, ticks});
    if (link.two_way) arcs.push_back({id, true, far, near, link.tag, ticks});
  }
  return arcs;
}

// The arc of `arcs` that is the same way at the same cost, or null. Loading a save can give a handle to another link.
const LinkDirection* same_as(const LinkDirection& arc, const std::vector<LinkDirection>& arcs) {
  const auto name = [](const LinkDirection& named) { return std::pair{named.link, named.reversed}; };
  const auto found = std::ranges::lower_bound(arcs, name(arc), {}, name);
  const bool same = found != arcs.end() && name(*found) == name(arc) && found->near == arc.near &&
                    found->far == arc.far && found->ticks == arc.ticks;
  return same ? &*found : nullptr;
}

}  // namespace

std::uint32_t field_ticks(double cost) {
  if (!(cost >= 0 && cost <= field_cost_limit))
    throw Failure(ErrorCode::invalid_argument, "the costs of a field must be from 0 to 40,000,000");
  return static_cast<std::uint32_t>(std::lround(cost * straight_ticks));
}

const FieldPorts::Ports& FieldPorts::in(LayerChunk place) const {
  const auto found = ports_.find(place);
  return found != ports_.end() ? found->second : none_;
}

void FieldPorts::set_sources(std::span<const FieldSource> sources) {
  std::map<LayerChunk, Ports> ports;
  for (const FieldSource& source : sources) {
    if (!within_limits(source.cell))
      throw Failure(ErrorCode::invalid_argument, "a source of the field is beyond the limits of any world");
    ports[place_of(source.cell)].sources.push_back({spot_of(point_of(source.cell)), field_ticks(source.cost)});
  }
  ports_ = std::move(ports);
  arcs_.clear();
}

std::vector<LayerChunk> FieldPorts::set_links(const LinkTable& links, const FieldOptions& options) {
  std::vector<LinkDirection> arcs = arcs_of(links, options);
  std::vector<LayerChunk> touched;
  for (const LinkDirection& old : arcs_)
    if (same_as(old, arcs) == nullptr) touched.push_back(place_of(old.far));
  for (LinkDirection& arc : arcs) {
    if (const LinkDirection* old = same_as(arc, arcs_)) {
      arc.near_value = old->near_value;
    } else {
      touched.push_back(place_of(arc.near));
    }
  }
  arcs_ = std::move(arcs);
  for (auto& [place, ports] : ports_) {
    ports.near_ends.clear();
    ports.far_ends.clear();
  }
  std::erase_if(ports_, [](const auto& entry) { return entry.second.sources.empty(); });
  for (LinkDirection& arc : arcs_) {
    ports_[place_of(arc.near)].near_ends.push_back(&arc);
    ports_[place_of(arc.far)].far_ends.push_back(&arc);
  }
  return touched;
}

void FieldPorts::starts_in(LayerChunk place, const Ground& ground, std::vector<Source>& starts) const {
  const Ports& ports = in(place);
  starts = ports.sources;
  for (const LinkDirection* arc : ports.far_ends)
    if (arc->near_value != no_way) starts.push_back({spot_of(point_of(arc->far)), Ticks{arc->near_value} + arc->ticks});
  std::erase_if(starts, [&ground](const Source& start) { return !ground.open(start.spot); });
}

}  // namespace overland::detail
