// The stored form of what walls, seams and links add to a world.
#include "chunks/format/arc_codec.hpp"

#include <algorithm>
#include <functional>

#include "chunks/format/limits.hpp"

namespace overland::detail {
namespace {

// Only the bytes that are there bound these lists.
constexpr std::size_t any_count = ~std::uint32_t{0};

void cell_layout(auto& archive, auto& cell) { archive(cell.x, cell.y, cell.layer); }
void passability_layout(auto& archive, auto& arc) { archive(arc.groups, arc.by_link, arc.leaves, arc.arrives); }
constexpr auto number_layout = [](auto& archive, auto& number) { archive(number); };

void links_layout(auto& archive, auto& page) {
  archive.list(page.links, link_limit, [](auto& same, auto& entry) {
    same(entry.first);
    link_layout(same, entry.second);
  });
}

void irregularities_layout(auto& archive, auto& ground) {
  archive.list(ground.closed, 1, [](auto& same, auto& closed) {
    for (auto& cells : closed.barred) same.array(std::span(cells.data(), cells.size()));
    same.array(std::span(closed.touching.data(), closed.touching.size()));
  });
  archive.list(ground.arcs, any_count, [](auto& same, auto& arc) {
    passability_layout(same, arc);
    same(arc.near);
    cell_layout(same, arc.far);
    if (arc.by_link) return same(arc.link, arc.cost, arc.tag);
    same(arc.cost_sum);
  });
}

void portals_layout(auto& archive, auto& graph) {
  archive(graph.groups);
  archive.list(graph.portals, any_count, [](auto& same, auto& point) { same(point.x, point.y); });
  archive.list(graph.arcs, any_count, [](auto& same, auto& arc) {
    passability_layout(same, arc);
    same(arc.portal, arc.ticks);
    cell_layout(same, arc.far);
  });
}

void connections_layout(auto& archive, auto& page) {
  constexpr auto edge_layout = [](auto& same, auto& edge) { same(edge.from, edge.to, edge.needs); };
  constexpr auto shortcut_layout = [](auto& same, auto& shortcut) {
    cell_layout(same, shortcut.from);
    cell_layout(same, shortcut.to);
    same(shortcut.cost, shortcut.groups);
  };
  archive.list(page.layers, layer_limit, number_layout);
  archive.list(page.components, any_count,
               [](auto& same, auto& part) { same(part.sort, part.layer, part.child, part.label); });
  archive.list(page.edges, any_count, edge_layout);
  archive.list(page.summary, any_count, edge_layout);
  archive.list(page.carried, any_count, number_layout);
  auto& shortcuts = page.shortcuts;
  archive.list(shortcuts.major, Shortcuts::major_limit, shortcut_layout);
  archive.list(shortcuts.minor, Shortcuts::minor_limit, shortcut_layout);
  archive.list(shortcuts.stairs, Shortcuts::stair_limit, shortcut_layout);
  archive(shortcuts.many_stairs, shortcuts.least_rate, shortcuts.usual_rate, page.range.least, page.range.most);
}

// With all that follows from what is stored.
Arc completed(const Arc& stored, Square chunk, const Ground& ground) {
  expect(stored.near < chunk_cells && ground.open(stored.spot()) && within_limits(stored.far),
         "an arc ends on no cell");
  const Cell near = cell_at(chunk, stored.spot());
  if (!stored.by_link) {
    expect(steps_between(near, stored.far) == 1 && stored.cost_sum >= 2 && stored.cost_sum <= 2 * 255,
           "a step over a seam is impossible");
    return seam_step(stored.spot(), stored.far, step_towards(near, stored.far).diagonal(), stored.cost_sum);
  }
  const Link link{.from = near, .to = stored.far, .cost = stored.cost, .tag = stored.tag};
  check_link(link);
  Arc arc = link_arc(stored.link, link, true);
  static_cast<Passability&>(arc) = stored;
  return arc;
}

}  // namespace

void write_links(Writer& out, const LinkPage& page) { links_layout(out, page); }

LinkPage read_links(Reader& in) {
  LinkPage page;
  links_layout(in, page);
  for (const auto& [id, link] : page.links) check_link(link);
  expect(
      std::ranges::adjacent_find(page.links, std::greater_equal(), &std::pair<LinkId, Link>::first) == page.links.end(),
      "its links are out of order");
  return page;
}

void write_irregularities(Writer& out, const Ground& ground) { irregularities_layout(out, ground); }

void read_irregularities(Reader& in, Square chunk, Ground& ground) {
  irregularities_layout(in, ground);
  for (Arc& arc : ground.arcs) arc = completed(arc, chunk, ground);
  index_irregularities(ground);
}

void write_portals(Writer& out, const EntranceGraph& graph) { portals_layout(out, graph); }

void read_portals(Reader& in, Square square, EntranceGraph& graph) {
  portals_layout(in, graph);
  const auto inside = [square](Point point) { return cluster_of(point, square.level) == square.column(); };
  const auto possible = [&graph](const PortalArc& arc) {
    return arc.portal < graph.portals.size() && within_limits(arc.far) && arc.ticks > 0 &&
           arc.ticks <= link_cost_limit * straight_ticks;
  };
  expect(std::ranges::all_of(graph.portals, inside), "a portal is outside its square");
  expect(std::ranges::all_of(graph.arcs, possible) && std::ranges::is_sorted(graph.arcs, {}, &PortalArc::portal),
         "an arc of a portal is impossible");
}

void write_connections(Writer& out, const ConnectionPage& page) { connections_layout(out, page); }

ConnectionPage read_connections(Reader& in) {
  ConnectionPage page;
  connections_layout(in, page);
  const auto known = [&page](std::uint32_t index) { return index < page.components.size(); };
  const auto joins_known = [&](const Connection& edge) { return known(edge.from) && known(edge.to); };
  expect(std::ranges::all_of(page.edges, joins_known) && std::ranges::all_of(page.summary, joins_known) &&
             std::ranges::all_of(page.carried, known),
         "a connection is out of range");
  expect(std::ranges::is_sorted(page.components) && std::ranges::is_sorted(page.edges) &&
             std::ranges::is_sorted(page.carried),
         "its connections are out of order");
  const Shortcuts& shortcuts = page.shortcuts;
  for (const auto* list : {&shortcuts.major, &shortcuts.minor, &shortcuts.stairs})
    for (const Shortcut& shortcut : *list) check_link({shortcut.from, shortcut.to, shortcut.cost});
  for (const double rate : {shortcuts.least_rate, shortcuts.usual_rate})
    expect(rate >= 0 && rate <= 255, "a rate is out of range");
  expect(page.range.possible(), "its range of costs is impossible");
  page.index_edges();
  return page;
}

}  // namespace overland::detail
