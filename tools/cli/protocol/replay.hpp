// Playing a scenario on a world, and measuring it.
#pragma once
#include <cstdint>
#include <vector>

#include <overland/query.hpp>
#include <overland/world.hpp>

#include "tools/import/scenario.hpp"

namespace overland::tools {

// What a path's cost is compared with.
enum class Reference { none, published, optimal };

struct Measurements {
  std::vector<double> path_micros;     // of queries that found a path
  std::vector<double> no_path_micros;  // of those whose goal could not be reached
  std::vector<double> commit_micros;
  std::vector<double> excess_percent;
  std::uint64_t skipped = 0;        // queries with a blocked end
  std::uint64_t disagreements = 0;  // with the reference, about whether there is a path
  WorldStats memory;

  [[nodiscard]] std::uint64_t queries() const { return path_micros.size() + no_path_micros.size() + skipped; }
};

// Keeps at most `count` queries, evenly spread, and every stamp.
void thin_queries(Scenario& scenario, std::size_t count);
// Queries between passable cells that the seed chooses. Throws a Failure if such cells are too rare to find.
Scenario random_scenario(const Snapshot& snapshot, ProfileId profile, std::size_t count, std::uint64_t seed);

// Each query is asked once, with the settings of `model`. The stamps between two queries are one commit.
Measurements replay(World& world, const Scenario& scenario, const Query& model, Reference reference,
                    const Progress& progress);

}  // namespace overland::tools
