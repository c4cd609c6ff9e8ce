// The cheapest walk through chosen chunks, by sweeping each from the borders of those before it.
#pragma once
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "chunks/kernel/chunk_field.hpp"
#include "hpa/search/open_list.hpp"
#include "hpa/search/search_context.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

// Scratch for one thread. It is large: keep it off the stack. The grounds must stay held until `find` has ended.
class SweepSearch {
 public:
  void reset();
  // Chunks are swept once each in the order of these calls, which must follow some way from the start to the goal.
  void follow(ChunkCoord chunk, const Ground& ground) { order_.push_back(add(chunk, ground)); }
  // If any chunk is allowed beside those, all are swept instead as often as it helps, the most promising first.
  void allow(ChunkCoord chunk, const Ground& ground);
  Task<> find(SearchContext& context, Leg leg, Walk& walk);

 private:
  struct Patch {
    ChunkCoord chunk;
    const Ground* ground = nullptr;
    Ticks key = never;  // in the open list
    ChunkField field;
  };

  std::uint32_t add(ChunkCoord chunk, const Ground& ground);
  Neighbourhood around(ChunkCoord chunk);
  bool sweep(Patch& patch);
  void offer_neighbours(const Patch& patch, Ticks bound);
  void trace(Walk& walk);

  Leg leg_;
  Moves moves_ = Moves::eight;
  CostRange range_;
  bool widened_ = false;
  std::vector<std::unique_ptr<Patch>> patches_;  // the first `index_.size()` are in use
  FlatMap<ChunkCoord, std::uint32_t> index_;
  std::vector<std::uint32_t> order_;
  OpenList open_;
  FieldSolver solver_;
};

}  // namespace overland::detail
