// The stored form of what walls, seams and links add to a world. Reading throws a Failure for anything out of range.
#pragma once
#include "chunks/format/binary.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// It takes a Writer or a Reader.
inline constexpr auto link_layout = [](auto& archive, auto& link) {
  archive(link.from.x, link.from.y, link.from.layer, link.to.x, link.to.y, link.to.layer, link.cost, link.two_way,
          link.enabled, link.profiles, link.groups, link.tag);
};

void write_links(Writer& out, const LinkPage& page);
LinkPage read_links(Reader& in);

// The closed edges and arcs of a ground whose cells are stored already.
void write_irregularities(Writer& out, const Ground& ground);
void read_irregularities(Reader& in, Square chunk, Ground& ground);

// The portals, arcs and groups of a graph whose entrances are stored already.
void write_portals(Writer& out, const EntranceGraph& graph);
void read_portals(Reader& in, Square square, EntranceGraph& graph);

void write_connections(Writer& out, const ConnectionPage& page);
ConnectionPage read_connections(Reader& in);

}  // namespace overland::detail
