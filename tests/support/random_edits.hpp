// Seeded edits of every sort, made to a grid and its world alike.
#pragma once
#include <overland/world.hpp>

#include "chunks/base/failure.hpp"
#include "tests/support/random_grid.hpp"

namespace overland::test {

// The grid's links keep their places, so one that is removed is only switched off there, and loses its profiles.
inline void add_random_edit(Random& random, Grid& grid, Edits& edits) {
  Seam run = random_seam(random, grid, 20);
  const bool fits = grid.area.width > 1 && grid.area.height > 1 && grid.layers > 1;
  const auto link = static_cast<std::size_t>(random.between(0, static_cast<int>(grid.links.size())));
  const bool has_link = link < grid.links.size() && grid.links[link].profiles != 0;
  const int choice = random.between(0, 9);
  if (choice < 3) {
    if (choice == 0 && !grid.seams.empty())
      run = grid.seams[random.between(0, static_cast<int>(grid.seams.size()) - 1)];
    const bool closed = random.percent(70);
    for (; run.length > 0; --run.length, ++(run.edge == CellEdge::east ? run.from.y : run.from.x)) {
      edits.set_wall(run.from, run.edge, closed);
      grid.set_wall(run.from, run.edge, closed);
    }
  } else if (choice == 3 && fits) {
    edits.add_seam(run);
    grid.add_seam(run);
  } else if (choice == 4 && !grid.seams.empty()) {
    run = grid.seams[random.between(0, static_cast<int>(grid.seams.size()) - 1)];
    edits.remove_seam(run);
    grid.remove_seam(run);
  } else if (choice == 5) {
    edits.add_link(grid.links.emplace_back(random_hop(random, grid, random.percent(70) ? 6 : 200)));
  } else if (choice == 6 && has_link) {
    grid.links[link].enabled = !grid.links[link].enabled;
    edits.enable(grid.id_of_link(link), grid.links[link].enabled);
  } else if (choice == 7 && has_link) {
    grid.links[link].profiles = 0;
    edits.remove(grid.id_of_link(link));
  } else {
    Rect rect = random.rect_in(grid, random.percent(50) ? 2 : 25);
    if (choice == 8 && has_link) rect = {grid.links[link].to.x, grid.links[link].to.y, 1, 1, grid.links[link].to.layer};
    const auto kind = static_cast<Kind>(random.percent(10) ? 3 : random.between(0, 1));
    edits.fill(rect, kind);
    grid.fill(rect, kind);
  }
}

inline void edit_at_random(Random& random, Grid& grid, World& world) {
  for (int commits = random.between(1, 3); commits > 0; --commits) {
    Edits edits;
    const std::size_t links = grid.links.size();
    // A link has no handle until its commit.
    for (int count = random.between(1, 4); count > 0 && grid.links.size() == links; --count)
      add_random_edit(random, grid, edits);
    for (const LinkId added : detail::require(world.commit(edits)).links) grid.added_links[links] = added;
  }
}

}  // namespace overland::test
