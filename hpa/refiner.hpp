// Turns a corridor into cells: the best walk through its chunks, wherever that crosses their borders.
#pragma once
#include <memory>
#include <span>
#include <vector>

#include "hpa/jump_search.hpp"
#include "hpa/router.hpp"
#include "hpa/sweep_search.hpp"

namespace overland::detail {

// Scratch for one thread, which it multiplies to refine a long corridor in parallel. Keep it off the stack.
class Refiner {
 public:
  // The leg runs from the corridor's first chunk to the exit of its last.
  Task<> refine(SearchContext& context, Leg leg, const Corridor& corridor, Walk& walk);

 private:
  using Stops = std::span<const Corridor::Stop>;

  // Refines one stretch at a time.
  class Worker {
   public:
    Task<> refine(SearchContext& context, Leg leg, Stops stops, bool widen, Walk& walk);

   private:
    void collect(SearchContext& context, Sheet sheet, Stops stops, bool widen);

    std::vector<std::pair<ChunkCoord, const Ground*>> chunks_;  // the stops, then those beside them
    FlatMap<ChunkCoord, bool> collected_;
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
