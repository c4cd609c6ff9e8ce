// Turns a corridor into cells: the best walk through its chunks, wherever that crosses their borders.
#pragma once
#include <memory>
#include <span>
#include <vector>

#include "hpa/cells/jump_search.hpp"
#include "hpa/cells/sweep_search.hpp"
#include "hpa/route/router.hpp"

namespace overland::detail {

// Reads the pages of chunks one at a time, so that a slice measured by the clock can end between them.
Task<> load_chunks(SearchContext& context, Sheet sheet, std::span<const ChunkCoord> chunks);

// Scratch for one thread, which it multiplies to refine a long corridor in parallel. Keep it off the stack.
class Refiner {
 public:
  // The leg runs from the corridor's first chunk to the exit of its last.
  Task<> refine(SearchContext& context, Leg leg, const Corridor& corridor, Walk& walk);
  // Sets up Jump Point Search through chunks in any order, if it suits them, for `jump` to run.
  bool suits_jumps(SearchContext& context, Sheet sheet, std::span<const ChunkCoord> chunks) {
    return worker_.suits_jumps(context, sheet, chunks);
  }
  Task<> jump(SearchContext& context, Leg leg, Walk& walk) { return worker_.jump(context, leg, walk); }

 private:
  using Stops = std::span<const Corridor::Stop>;

  // Refines one stretch at a time.
  class Worker {
   public:
    Task<> refine(SearchContext& context, Leg leg, Stops stops, std::span<const ChunkCoord> alternatives, Walk& walk);
    bool suits_jumps(SearchContext& context, Sheet sheet, std::span<const ChunkCoord> chunks);
    Task<> jump(SearchContext& context, Leg leg, Walk& walk) { return jumps_.find(context, leg, range_.least, walk); }

   private:
    std::vector<ChunkCoord> chunks_;      // the stops, then their alternatives
    std::vector<const Ground*> grounds_;  // of the chunks last looked at
    CostRange range_;                     // of the same
    JumpSearch jumps_;
    SweepSearch sweeps_;
  };
  struct Helper {
    SearchContext context;
    Worker worker;
  };
  using Job = Task<> (Refiner::*)(SearchContext& context, Worker& worker, std::size_t index);

  Task<> place_junction(SearchContext& context, Worker& worker, std::size_t stretch);
  Task<> refine_stretch(SearchContext& context, Worker& worker, std::size_t stretch);
  Task<> run_all(SearchContext& context, Job job, std::size_t count);
  void run_in_parallel(SearchContext& context, Job job, std::size_t count);
  [[nodiscard]] std::size_t first_stop(std::size_t stretch) const { return stretch * stops_.size() / stretches_; }

  Sheet sheet_;
  Stops stops_;
  std::size_t stretches_ = 0;
  std::vector<Point> junctions_;  // where each stretch begins, and the goal
  std::vector<Walk> walks_;
  Worker worker_;
  std::vector<std::unique_ptr<Helper>> helpers_;  // by slot, made when first needed
};

}  // namespace overland::detail
