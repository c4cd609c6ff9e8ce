// Jump Point Search by bit scans, over a whole sheet or over chosen chunks. All passable cells must cost the same.
#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "hpa/cells/line_scans.hpp"
#include "hpa/search/open_list.hpp"
#include "hpa/search/search_context.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

// Scratch for one thread. It copies what it scans, so it needs no page to stay held.
class JumpSearch {
 public:
  // Begins to set up a search that may go only into the chunks allowed.
  void confine();
  void allow(ChunkCoord chunk, const Ground& ground);
  // Sets up a search that may go wherever a path of at most `bound` can. With `never` for that, it keeps the chunks
  // copied for the last such search, if they are still good.
  void roam(const SearchContext& context, Sheet sheet, Ticks bound);
  // The ends must be connected. `cost` is that of every passable cell.
  Task<> find(SearchContext& context, Leg leg, std::uint8_t cost, Walk& walk);

 private:
  struct Tile {
    std::array<Lines, 2> lines;       // rows, then columns
    std::array<Tile*, 4> neighbours;  // null until linked
    ChunkCoord chunk;
    bool linked;
  };
  struct Place {
    Tile* tile;
    Point point;
  };
  struct Node {
    Place place;
    std::uint64_t cost;
    std::uint32_t parent;
    std::uint8_t heading;  // a Side, or `everywhere`
    bool expanded;
  };
  static constexpr std::uint8_t everywhere = 4;

  Tile& add_tile(ChunkCoord chunk, const Ground& ground);
  [[nodiscard]] bool within_bound(ChunkCoord chunk) const;
  Tile* tile_at(ChunkCoord chunk);
  void link(Tile& tile);
  Tile* enter(Tile* tile) {
    if (!tile->linked) [[unlikely]]
      link(*tile);
    return tile;
  }
  static bool open_beside(const Place& place, Side side);
  Place step(Place place, Side side);

  void reach(Place place, std::uint64_t cost, std::uint8_t heading);
  template <Side heading, bool cutting>
  void scan(Place from, std::uint64_t cost);
  template <Side heading, Side sideways>
  void scan_from_run(Place first, int count, std::uint64_t cost);
  template <Side one, Side other, bool cutting>
  void scan_diagonal(Place from, std::uint64_t cost);
  template <Side heading>
  void scan_column(Place from, std::uint64_t cost);
  template <Side heading>
  void go_on(Place from, std::uint64_t cost);
  template <bool cutting>
  void go_everywhere(Place from, std::uint64_t cost);
  void expand(const Node& node);
  bool run();
  void trace(Walk& walk) const;
  void record() const;

  SearchContext* context_ = nullptr;
  Leg leg_;
  bool confined_ = true;
  std::tuple<const PageView*, std::uint64_t, Sheet> copied_from_;
  Ticks bound_ = never;
  std::uint8_t cell_cost_ = 1;
  std::uint64_t diagonal_extra_ = 0;
  std::uint32_t current_ = 0;  // the node being expanded
  std::int64_t scanned_ = 0;

  static constexpr std::size_t slab_tiles = 64;
  std::vector<std::unique_ptr<std::array<Tile, slab_tiles>>> slabs_;
  std::size_t tile_count_ = 0;
  Tile wall_{{}, {}, {}, true};
  FlatMap<ChunkCoord, Tile*> tiles_;
  FlatMap<Point, std::uint32_t> index_;
  std::vector<Node> nodes_;
  OpenList open_;
};

}  // namespace overland::detail
