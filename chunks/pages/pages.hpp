// The immutable units in which a world is stored, cached and replaced.
#pragma once
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include <overland/terrain.hpp>

#include "chunks/grid/geometry.hpp"
#include "chunks/grid/ground.hpp"

namespace overland::detail {

// Rises when the same terrain would be baked into other graph pages. Older ones are rebuilt from the terrain.
inline constexpr std::uint32_t graph_version = 1;

// A straight step over a border, which the squares on its two sides both list.
struct Entrance {
  std::int32_t offset = 0;     // along the border, from its top or left end
  std::uint16_t cost_sum = 0;  // of the two cells
  Side side = east;
  friend bool operator==(const Entrance&, const Entrance&) = default;
};

// A square with more entrances has no matrix, and is crossed on the level below.
inline constexpr std::size_t matrix_node_limit = 256;
// Entries after the last row of a matrix, all `no_way`, so that a vector may read past the end of any row.
inline constexpr std::size_t matrix_padding = 16;

// The entrances of a chunk or cluster, which are its nodes, and the costs between them.
struct EntranceGraph {
  std::array<std::uint32_t, 5> side_starts{};  // the entrances of side s are those from [s] up to [s + 1]
  std::vector<Entrance> entrances;             // by side, then by offset
  // Ticks from the middle of one entrance's step to the middle of another's, staying inside, or `no_way`.
  // Symmetric, 0 on the diagonal, row by row, then padded. Empty without entrances, or if the square is too intricate.
  std::vector<std::uint32_t> matrix;

  [[nodiscard]] std::size_t size() const { return entrances.size(); }
  [[nodiscard]] bool routable() const { return entrances.empty() || !matrix.empty(); }
  [[nodiscard]] const std::uint32_t* row(std::size_t node) const { return matrix.data() + node * size(); }
  friend bool operator==(const EntranceGraph&, const EntranceGraph&) = default;
};

// Which of its children's entrances are connected inside a cluster. A component's label is the index of its first
// entrance of the cluster itself; one that reaches none has a label beyond them.
struct Components {
  std::vector<std::uint32_t> child_starts;  // where each child's entrances begin in `labels`, and the end
  std::vector<std::uint32_t> labels;
  friend bool operator==(const Components&, const Components&) = default;
};

// The source of truth: 128 by 128 cells, row by row.
struct TerrainPage {
  std::vector<Kind> kinds = std::vector<Kind>(page_cells);
  // The cells that are terrain at all. The others hold kind 0, and are blocked even if a profile can enter that kind.
  std::bitset<page_cells> present;
  std::vector<float> heights;  // one for each cell, or none
  friend bool operator==(const TerrainPage&, const TerrainPage&) = default;
};

struct Chunk {
  EntranceGraph graph;  // always routable
  Ground ground;
  friend bool operator==(const Chunk&, const Chunk&) = default;
};

// The chunks of one cluster of level 1.
struct ChunkPage {
  std::vector<Chunk> chunks = std::vector<Chunk>(cluster_children);
  friend bool operator==(const ChunkPage&, const ChunkPage&) = default;
};

struct ClusterPage {
  EntranceGraph graph;
  // For each pair of entrances, a bit for each child that a good way between them passes. Symmetric, row by row;
  // empty when the matrix is.
  std::vector<std::uint16_t> passages;
  std::vector<std::uint32_t> entrance_labels;  // the component of each entrance
  Components components;                       // empty in a cluster with no passable cell
  CostRange range;
  friend bool operator==(const ClusterPage&, const ClusterPage&) = default;
};

// Over the highest clusters of a layer.
struct RootPage {
  ClusterRange children{{0, 0, Level::page}};
  Components components;
  CostRange range;
  friend bool operator==(const RootPage&, const RootPage&) = default;
};

using Page = std::variant<TerrainPage, ChunkPage, ClusterPage, RootPage>;
using PagePtr = std::shared_ptr<const Page>;

// In the order of the alternatives of Page.
enum class PageType : std::uint8_t { terrain, chunks, cluster, root };

// One layer as one profile sees it. Each has a graph of its own.
struct Sheet {
  ProfileId profile = ProfileId::standard;
  std::uint8_t layer = 0;
  friend constexpr auto operator<=>(const Sheet&, const Sheet&) = default;
};
constexpr Sheet sheet_of(ProfileId profile, std::int32_t layer) { return {profile, static_cast<std::uint8_t>(layer)}; }

struct PageKey {
  PageType type = PageType::terrain;
  Sheet sheet;  // terrain has the standard profile
  Level level = Level::page;
  std::int32_t y = 0;
  std::int32_t x = 0;

  [[nodiscard]] constexpr ClusterCoord cluster() const { return {x, y, level}; }
  friend constexpr auto operator<=>(const PageKey&, const PageKey&) = default;
};
// `page` is a cluster of level 1.
constexpr PageKey terrain_key(std::int32_t layer, ClusterCoord page) {
  return {PageType::terrain, sheet_of(ProfileId::standard, layer), Level::page, page.y, page.x};
}
constexpr PageKey chunks_key(Sheet sheet, ClusterCoord page) {
  return {PageType::chunks, sheet, Level::page, page.y, page.x};
}
constexpr PageKey cluster_key(Sheet sheet, ClusterCoord cluster) {
  return {PageType::cluster, sheet, cluster.level, cluster.y, cluster.x};
}
constexpr PageKey root_key(Sheet sheet) { return {PageType::root, sheet, Level::page, 0, 0}; }

struct PageKeyHash {
  constexpr std::size_t operator()(const PageKey& key) const {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(key.y)} << 32 | static_cast<std::uint32_t>(key.x);
    const auto kind = static_cast<std::uint64_t>(static_cast<int>(key.type) | number(key.level) << 2 |
                                                 static_cast<int>(key.sheet.profile) << 8 | key.sheet.layer << 16);
    const std::uint64_t mixed = (place + kind * 0x9E3779B97F4A7C15) * 0xD6E8FEB86659FD93;
    return static_cast<std::size_t>(mixed ^ mixed >> 32);
  }
};

}  // namespace overland::detail
