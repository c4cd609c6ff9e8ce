// The stored form of chunk, cluster and root pages. Each begins with the graph version.
#pragma once
#include "chunks/format/binary.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

void write_body(Writer& out, const ChunkPage& page);
void write_body(Writer& out, const ClusterPage& page);
void write_body(Writer& out, const RootPage& page);
void write_body(Writer& out, const ConnectionPage& page);

// Any of those, as the key says.
Page read_graph_page(Reader& in, const PageKey& key);

}  // namespace overland::detail
