// A grid with its world, a pathfinder and the oracle, and the checks that the search tests share.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include <overland/pathfinder.hpp>

#include "tests/support/oracle.hpp"
#include "tests/support/random_grid.hpp"
#include "tests/support/world_of.hpp"

namespace overland {
std::ostream& operator<<(std::ostream& out, PathStatus status);
}

namespace overland::test {

struct Arena {
  explicit Arena(const Grid& drawn, const WorldOptions& options = {.threads = {.count = 1}})
      : grid(drawn), world(world_of(drawn, options)), finder(world) {}

  PathStatus find(const Query& query) { return finder.find(query, path); }
  // Changes the grid and the world alike.
  void fill(const Rect& rect, Kind kind);
  // Runs a query, extends it to its end, and says how the answer differs from the oracle's. Empty if it does not.
  std::string disagreement(const Query& query, const Oracle& oracle);
  std::string disagreement(const Query& query) {
    return disagreement(query, Oracle(grid, query.profile, query.barred_links));
  }

  Grid grid;
  World world;
  Pathfinder finder;
  Path path;
  double least_cost = 0;  // the oracle's, for the last query checked
};

// The most that an answer may cost, given the least that it can.
double dearest_allowed(const Query& query, const Grid& grid, double least);

// Drives a query in slices, and gives how many it took.
int find_in_slices(Pathfinder& finder, const Query& query, const Budget& budget, Path& path);

// Status, cost, points and links, for comparing paths.
std::string text_of(const Path& path);

// A query of any sort: plain, or with a range, an area, many goals, `nearest` or a nudge. It keeps its goals in
// `goals`.
Query random_query(Random& random, const Grid& grid, std::vector<Cell>& goals);

// A large agent, one with costs of its own, and one that keeps off walls.
std::vector<Profile> varied_profiles(Random& random);

}  // namespace overland::test
