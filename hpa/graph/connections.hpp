// Builds the directed graph that arcs make of a column's components.
#pragma once
#include <optional>

#include "chunks/pages/page_view.hpp"
#include "hpa/graph/graph_spec.hpp"

namespace overland::detail {

// From the column's clusters, their children, and the connections of the columns under it. It may be the root's.
ConnectionPage build_connections(PageView& view, const GraphSpec& spec, ClusterCoord column);

// A component of a child column as its parent knows it, which may be the root. Nothing if it ends with the child.
std::optional<Component> lifted(PageView& view, ProfileId profile, ClusterCoord child, ClusterCoord parent,
                                Component component);

}  // namespace overland::detail
