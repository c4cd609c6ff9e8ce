// The layout of each type of page, and the checks that reading one makes.
#include "chunks/format/page_codec.hpp"

#include <algorithm>
#include <numeric>

#include "chunks/base/failure.hpp"
#include "chunks/format/cell_codec.hpp"
#include "chunks/grid/steps.hpp"

namespace overland::detail {
namespace {

using Numbers = std::vector<std::uint32_t>;

// Of a symmetric table, the entries from `skip` columns right of the diagonal.
template <class Entry>
void append_half(const std::vector<Entry>& table, std::size_t size, std::size_t skip, Numbers& half) {
  for (std::size_t row = 0; row < size; ++row)
    half.insert(half.end(), table.data() + row * size + row + skip, table.data() + (row + 1) * size);
}

// Returns the rest of `half`.
template <class Entry>
const std::uint32_t* unfold(const std::uint32_t* half, std::size_t size, std::size_t skip, Entry* table) {
  for (std::size_t row = 0; row < size; ++row)
    for (std::size_t column = row + skip; column < size; ++column)
      table[row * size + column] = table[column * size + row] = static_cast<Entry>(*half++);
  return half;
}

std::uint32_t greatest(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0U, [](auto a, auto b) { return std::max(a, b); });
}

// Like numbers of all the graphs go together. A matrix stores `no_way` as 0, which no other entry of its half is.
void write_graphs(Writer& out, std::span<const EntranceGraph* const> graphs) {
  Numbers counts;
  Numbers offsets;
  Numbers cost_sums;
  Numbers ticks;
  for (const EntranceGraph* graph : graphs) {
    for (const Side side : all_sides) counts.push_back(graph->side_starts[side + 1] - graph->side_starts[side]);
    for (const Entrance& entrance : graph->entrances) {
      offsets.push_back(static_cast<std::uint32_t>(entrance.offset));
      cost_sums.push_back(entrance.cost_sum);
    }
    if (!graph->matrix.empty()) append_half(graph->matrix, graph->size(), 1, ticks);
  }
  std::ranges::replace(ticks, no_way, 0U);
  for (const Numbers* numbers : {&counts, &offsets, &cost_sums, &ticks}) out.planes(*numbers);
}

void read_entrances(Reader& in, std::span<EntranceGraph* const> graphs, Level level) {
  const auto length = static_cast<std::uint32_t>(side_of(level));
  const Numbers counts = in.planes(graphs.size() * all_sides.size());
  expect(greatest(counts) <= length, "a border has more entrances than cells");
  const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  const Numbers offsets = in.planes(total);
  const Numbers cost_sums = in.planes(total);
  expect(greatest(offsets) < length, "an entrance is off its border");
  expect(std::ranges::all_of(cost_sums, [](std::uint32_t sum) { return sum >= 2 && sum <= 2 * 255; }),
         "an entrance has an impossible cost");

  auto count = counts.begin();
  std::size_t next = 0;
  bool ordered = true;
  for (EntranceGraph* graph : graphs) {
    for (const Side side : all_sides) graph->side_starts[side + 1] = graph->side_starts[side] + *count++;
    graph->entrances.resize(graph->side_starts.back());
    for (const Side side : all_sides) {
      for (std::uint32_t at = graph->side_starts[side]; at < graph->side_starts[side + 1]; ++at, ++next) {
        ordered = ordered && (at == graph->side_starts[side] || offsets[next - 1] < offsets[next]);
        graph->entrances[at] = {static_cast<std::int32_t>(offsets[next]), static_cast<std::uint16_t>(cost_sums[next]),
                                side};
      }
    }
  }
  expect(ordered, "its entrances are out of order");
}

// For those graphs that have matrices.
void read_matrices(Reader& in, std::span<EntranceGraph* const> graphs) {
  std::size_t total = 0;
  for (const EntranceGraph* graph : graphs) {
    expect(graph->size() <= matrix_node_limit, "a matrix is too large");
    total += (graph->size() * graph->size() - graph->size()) / 2;
  }
  Numbers ticks = in.planes(total);
  expect(greatest(ticks) < no_way, "a matrix has an impossible cost");
  for (std::uint32_t& entry : ticks) entry = entry == 0 ? no_way : entry;
  const std::uint32_t* rest = ticks.data();
  for (EntranceGraph* graph : graphs) {
    const std::size_t size = graph->size();
    if (size == 0) continue;
    graph->matrix.resize(size * size + matrix_padding);
    std::fill_n(graph->matrix.rbegin(), matrix_padding, no_way);
    rest = unfold(rest, size, 1, graph->matrix.data());
  }
}

void write_summary(Writer& out, const Components& components, CostRange range) {
  out(range.least, range.most, !components.child_starts.empty());
  if (components.child_starts.empty()) return;
  out.planes(components.child_starts);
  out.planes(components.labels);
}

void read_summary(Reader& in, std::size_t children, std::size_t entrances, Components& components, CostRange& range) {
  in(range.least, range.most);
  expect(range.least <= range.most && (range.least == 0) == (range.most == 0), "its range of costs is impossible");
  if (!in.get<bool>()) return expect(entrances == 0 && range.empty(), "its components are missing");
  components.child_starts = in.planes(children + 1);
  expect(components.child_starts[0] == 0 && std::ranges::is_sorted(components.child_starts),
         "its children are out of order");
  components.labels = in.planes(components.child_starts.back());
  expect(components.labels.empty() || greatest(components.labels) < entrances + components.labels.size(),
         "a label is out of range");
}

void write_body(Writer& out, const TerrainPage& page) { write_terrain(out, page); }

void write_body(Writer& out, const ChunkPage& page) {
  std::vector<const EntranceGraph*> graphs;
  for (const Chunk& chunk : page.chunks) {
    write_ground(out, chunk.ground);
    graphs.push_back(&chunk.graph);
  }
  write_graphs(out, graphs);
}

ChunkPage read_chunks(Reader& in) {
  ChunkPage page;
  std::array<EntranceGraph*, cluster_children> graphs{};
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    page.chunks[index].ground = read_ground(in);
    graphs[index] = &page.chunks[index].graph;
  }
  read_entrances(in, graphs, Level::chunk);
  read_matrices(in, graphs);
  for (const Chunk& chunk : page.chunks) {
    const auto is_open = [&](const Entrance& way) { return chunk.ground.open(edge_spot(way.side, way.offset)); };
    expect(std::ranges::all_of(chunk.graph.entrances, is_open), "an entrance is on a blocked cell");
  }
  return page;
}

void write_body(Writer& out, const ClusterPage& page) {
  out(!page.graph.matrix.empty());
  write_graphs(out, std::array{&page.graph});
  Numbers passages;
  if (!page.passages.empty()) append_half(page.passages, page.graph.size(), 0, passages);
  out.planes(passages);
  out.planes(page.entrance_labels);
  write_summary(out, page.components, page.range);
}

ClusterPage read_cluster(Reader& in, Level level) {
  ClusterPage page;
  const bool has_matrix = in.get<bool>();
  const std::array graphs{&page.graph};
  read_entrances(in, graphs, level);
  read_matrices(in, std::span(graphs).first(has_matrix ? 1 : 0));

  const std::size_t nodes = has_matrix ? page.graph.size() : 0;
  const Numbers passages = in.planes(nodes * (nodes + 1) / 2);
  page.passages.resize(nodes * nodes);
  unfold(passages.data(), nodes, 0, page.passages.data());

  const Numbers& labels = page.entrance_labels = in.planes(page.graph.size());
  for (std::size_t entrance = 0; entrance < labels.size(); ++entrance)
    expect(labels[entrance] <= entrance && labels[labels[entrance]] == labels[entrance], "a label is out of range");
  read_summary(in, cluster_children, page.graph.size(), page.components, page.range);
  return page;
}

void write_body(Writer& out, const RootPage& page) {
  const ClusterRange& children = page.children;
  out(children.first.level, children.first.x, children.first.y, children.width, children.height);
  write_summary(out, page.components, page.range);
}

RootPage read_root(Reader& in) {
  RootPage page;
  ClusterRange& children = page.children;
  in(children.first.level, children.first.x, children.first.y, children.width, children.height);
  expect(children.first.level >= Level::page && children.first.level <= Level::highest, "its level is out of range");
  const std::int32_t reach = (coordinate_limit >> shift_of(children.first.level)) + 1;
  const auto fits = [reach](std::int32_t first, std::int32_t count) {
    return count >= 0 && count <= root_fan && first >= -reach && first <= reach - count;
  };
  expect(fits(children.first.x, children.width) && fits(children.first.y, children.height),
         "its children are out of range");
  read_summary(in, static_cast<std::size_t>(children.size()), 0, page.components, page.range);
  return page;
}

// More than any true page of this key can need.
std::size_t content_limit(const PageKey& key) {
  constexpr std::size_t fixed_part = std::size_t{1} << 20;
  constexpr std::size_t for_each_border_cell = 128;
  if (key.type == PageType::root) return record_limit;
  const std::uint64_t borders = std::uint64_t{for_each_border_cell} << shift_of(key.level);
  return static_cast<std::size_t>(std::min<std::uint64_t>(record_limit, fixed_part + borders));
}

}  // namespace

std::string name_of(const PageKey& key) {
  static constexpr std::array types{"terrain", "chunks", "cluster", "root"};
  std::string name = types[static_cast<std::size_t>(key.type)];
  if (key.type == PageType::cluster) name += std::to_string(number(key.level));
  for (const int part : {static_cast<int>(key.sheet.profile), int{key.sheet.layer}, key.x, key.y})
    name.append(".").append(std::to_string(part));
  return name;
}

std::string describe(const PageKey& key) {
  if (key.type == PageType::root) return "page " + name_of(key);
  const Rect cells = rect_of(key.cluster(), key.sheet.layer);
  return "page " + name_of(key) + " (cells " + std::to_string(cells.x) + "," + std::to_string(cells.y) + " to " +
         std::to_string(cells.x + (cells.width - 1)) + "," + std::to_string(cells.y + (cells.height - 1)) + ")";
}

void write_page(Writer& out, const Page& page) {
  if (!std::holds_alternative<TerrainPage>(page)) out(graph_version);
  std::visit([&](const auto& body) { write_body(out, body); }, page);
}

Page read_page(Reader& in, const PageKey& key) {
  if (key.type == PageType::terrain) return read_terrain(in);
  expect(in.get<std::uint32_t>() == graph_version, "it is of another graph version than its world");
  if (key.type == PageType::chunks) return read_chunks(in);
  if (key.type == PageType::cluster) return read_cluster(in, key.level);
  return read_root(in);
}

Bytes seal_page(const RecordCodec& codec, const PageKey& key, const Page& page) {
  Writer out;
  write_page(out, page);
  return codec.seal(name_of(key), out.bytes());
}

PagePtr unseal_page(const RecordCodec& codec, const PageKey& key, ByteSpan record, const std::string& origin) {
  try {
    const Bytes content = codec.unseal(name_of(key), record, content_limit(key));
    Reader in(content);
    return std::make_shared<const Page>(read_page(in, key));
  } catch (const Failure& failure) {
    throw Failure(ErrorCode::bad_data, origin + ": " + describe(key) + " is damaged: " + failure.what());
  }
}

}  // namespace overland::detail
