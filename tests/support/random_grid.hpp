// Seeded random worlds, the same on every platform.
#pragma once
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "tests/support/grid.hpp"

namespace overland::test {

inline constexpr std::array<Moves, 3> all_moves{Moves::eight, Moves::four, Moves::eight_cut};

// The standard distributions differ between libraries, so these do without them.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  // Both ends included.
  int between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<std::uint64_t>(most - least + 1));
  }
  bool percent(int chance) { return between(0, 99) < chance; }
  Cell cell_in(const Grid& grid) { return grid.cell_at(engine_() % grid.kinds.size()); }
  // A cell whose kind is not 0, unless such cells are very rare.
  Cell open_cell_in(const Grid& grid);
  // At most `side` cells each way, inside the grid.
  Rect rect_in(const Grid& grid, int side);

 private:
  std::mt19937_64 engine_;
};

// From 0 up to `count`, or those that OVERLAND_SEEDS names as FIRST:END, for a longer hunt.
std::vector<int> seeds(int count);

enum class Style : std::uint8_t {
  noise,     // single blocked cells, 10 to 38% of them
  blocks,    // rectangular obstacles and long walls
  rooms,     // a lattice of walls with doors of several widths
  maze,      // one way between any two cells
  weighted,  // patches of cost 1 to 9, roads and obstacles
  rough,     // every cell its own cost from 1 to 255, some blocked
};
inline constexpr std::array<Style, 6> all_styles{Style::noise, Style::blocks,   Style::rooms,
                                                 Style::maze,  Style::weighted, Style::rough};

Grid random_grid(Random& random, Style style, const Rect& area, int layers = 1);
// Style, move rule, an awkward size up to `side` and an origin near zero, all chosen by `random`.
Grid random_grid(Random& random, int side, int layers = 1);
// Adds links of all sorts: one way and both, free and dear, some in groups 1 and 2, some off, some for few profiles.
void add_random_links(Random& random, Grid& grid, int count);

// A link like those, at most `reach` cells long each way: a door, a jump or a ladder.
Link random_hop(Random& random, const Grid& grid, int reach);
// A run of edges inside the grid, and another layer for it to lead to if there is one.
Seam random_seam(Random& random, const Grid& grid, int longest);
// Adds fences and the outlines of houses, with gaps.
void add_random_walls(Random& random, Grid& grid, int count);
// Adds stairs, and bridges that lead off a layer and back. Some cross, meet or overlap.
void add_random_seams(Random& random, Grid& grid, int count);
// Adds some of each of the above, sparse or dense as chance has it.
void furnish(Random& random, Grid& grid);

}  // namespace overland::test
