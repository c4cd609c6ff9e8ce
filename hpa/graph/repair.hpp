// Brings the graph of a sheet back in step with its terrain, touching only what changed.
#pragma once
#include <memory>
#include <span>
#include <vector>

#include "chunks/base/job_pool.hpp"
#include "hpa/graph/build.hpp"

namespace overland::detail {

struct RepairReport {
  std::vector<ChunkCoord> changed_chunks;  // those whose costs changed, in order
  bool graph_changed = false;              // whether any entrance or matrix did
};

// Scratch for one repair at a time.
class Repairer {
 public:
  // `draft` has the new terrain and the old graph, which was built for `old_bounds`; `changed` covers every cell whose
  // kind or presence differs. Afterwards each page of the sheet equals a fresh bake's, with blank ones taken away.
  // Few pages are held at any moment, however large the change.
  RepairReport repair(PageDraft& draft, const JobPool& jobs, const GraphSpec& spec, const Rect& old_bounds,
                      std::span<const Rect> changed);

 private:
  std::vector<std::unique_ptr<PageBuilder>> builders_;  // by slot, made when first needed
};

}  // namespace overland::detail
