// The regions that can be reached from a cell, by a search of the small graph that links make of them.
#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "hpa/search/query_context.hpp"

namespace overland::detail {

struct LinkRegions;

// That graph for each profile, built by whichever query first needs it. Any thread.
class SharedLinkRegions {
 public:
  [[nodiscard]] std::shared_ptr<const LinkRegions> find(ProfileId profile);
  void keep(ProfileId profile, std::shared_ptr<const LinkRegions> graph);

 private:
  std::mutex mutex_;
  std::array<std::shared_ptr<const LinkRegions>, profile_limit> graphs_;
};

// Scratch for one thread.
class Reach {
 public:
  // The start must be passable. The members below then answer for it.
  Task<> spread(QueryContext& context, Cell start);
  // Whether a path joins two passable cells. It spreads only if steps alone do not.
  Task<bool> joins(QueryContext& context, Cell start, Cell goal);

  [[nodiscard]] bool includes(const RegionKey& region) const;
  [[nodiscard]] bool includes(QueryContext& context, Cell cell) const;
  // Whether any cell of a cluster can be reached.
  [[nodiscard]] bool enters(QueryContext& context, ClusterCoord cluster, std::int32_t layer) const;

 private:
  RegionKey home_;
  std::shared_ptr<const LinkRegions> graph_;
  std::vector<std::uint32_t> reached_;  // regions of the graph
  std::vector<bool> is_reached_;
};

}  // namespace overland::detail
