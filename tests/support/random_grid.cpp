// Seeded random worlds, the same on every platform.
#include "tests/support/random_grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <sstream>
#include <vector>

namespace overland::test {
namespace {

Kind kind_between(Random& random, int least, int most) { return static_cast<Kind>(random.between(least, most)); }

void scatter(Random& random, Grid& grid, int percent) {
  for (Kind& kind : grid.kinds)
    if (random.percent(percent)) kind = 0;
}

// One rectangle for every `spacing` cells, and a thin strip for every eighth rectangle.
void add_patches(Random& random, Grid& grid, std::size_t spacing, int least, int most) {
  for (std::size_t count = 0; count < grid.kinds.size() / spacing; ++count) {
    Rect rect = random.rect_in(grid, count % 8 == 7 ? 120 : 16);
    if (count % 8 == 7) (random.percent(50) ? rect.width : rect.height) = 1;
    grid.fill(rect, count % 8 == 7 ? static_cast<Kind>(least) : kind_between(random, least, most));
  }
}

void add_rooms(Random& random, Grid& grid, int layer) {
  const int side = random.between(7, 33);
  for (int y = grid.area.y; y < grid.area.y + grid.area.height; y += side) {
    for (int x = grid.area.x; x < grid.area.x + grid.area.width; x += side) {
      grid.fill({x + side - 1, y, 1, side, layer}, 0);
      grid.fill({x, y + side - 1, side, 1, layer}, 0);
      if (random.percent(75))
        grid.fill({x + side - 1, y + random.between(0, side - 5), 1, random.between(1, 4), layer}, 1);
      if (random.percent(75))
        grid.fill({x + random.between(0, side - 5), y + side - 1, random.between(1, 4), 1, layer}, 1);
    }
  }
}

void dig_maze(Random& random, Grid& grid, int layer) {
  const int width = random.between(1, 4);
  const int pitch = width + 1;
  std::vector<Cell> trail{{grid.area.x, grid.area.y, layer}};
  grid.fill({grid.area.x, grid.area.y, width, width, layer}, 1);
  while (!trail.empty()) {
    const Cell here = trail.back();
    std::vector<Cell> ways{{here.x + pitch, here.y, layer},
                           {here.x - pitch, here.y, layer},
                           {here.x, here.y + pitch, layer},
                           {here.x, here.y - pitch, layer}};
    std::erase_if(ways, [&](Cell way) { return !grid.contains(way) || grid.at(way) != 0; });
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell next = ways[random.between(0, static_cast<int>(ways.size()) - 1)];
    grid.fill({std::min(here.x, next.x), std::min(here.y, next.y), std::abs(here.x - next.x) + width,
               std::abs(here.y - next.y) + width, layer},
              1);
    trail.push_back(next);
  }
}

Link random_link(Random& random, const Grid& grid) {
  return {.from = random.open_cell_in(grid),
          .to = random.percent(95) ? random.open_cell_in(grid) : random.cell_in(grid),
          .cost = random.percent(50) ? random.between(0, 8) / 2.0 : random.between(5, 400),
          .two_way = random.percent(50),
          .enabled = random.percent(90),
          .profiles = random.percent(80) ? ~std::uint64_t{0} : std::uint64_t{1} << random.between(0, 2),
          .groups = random.percent(70) ? 0U : 1U << random.between(0, 1),
          .tag = 1000 + grid.links.size()};
}

int awkward_length(Random& random, int most) {
  if (random.percent(10)) return random.between(1, std::min(3, most));
  if (most > 33 && random.percent(40)) return random.between(1, (most - 1) / 32) * 32 + random.between(-1, 1);
  return random.between((most + 2) / 3, most);
}

}  // namespace

std::vector<int> seeds(int count) {
  int first = 0;
  char colon = 0;
  if (const char* range = std::getenv("OVERLAND_SEEDS")) std::istringstream(range) >> first >> colon >> count;
  std::vector<int> all(std::max(count - first, 0));
  std::iota(all.begin(), all.end(), first);
  return all;
}

Cell Random::open_cell_in(const Grid& grid) {
  Cell cell = cell_in(grid);
  for (int tries = 0; tries < 200 && grid.at(cell) == 0; ++tries) cell = cell_in(grid);
  return cell;
}

Rect Random::rect_in(const Grid& grid, int side) {
  const Cell corner = cell_in(grid);
  return {corner.x, corner.y, between(1, std::min(side, grid.area.x + grid.area.width - corner.x)),
          between(1, std::min(side, grid.area.y + grid.area.height - corner.y)), corner.layer};
}

Grid random_grid(Random& random, Style style, const Rect& area, int layers) {
  Grid grid(area, style == Style::maze ? 0 : 1, layers);
  switch (style) {
    case Style::noise:
      scatter(random, grid, random.between(10, 38));
      break;
    case Style::blocks:
      add_patches(random, grid, 250, 0, 0);
      break;
    case Style::rooms:
      for (int layer = 0; layer < layers; ++layer) add_rooms(random, grid, layer);
      break;
    case Style::maze:
      for (int layer = 0; layer < layers; ++layer) dig_maze(random, grid, layer);
      break;
    case Style::weighted:
      add_patches(random, grid, 50, 1, 9);
      add_patches(random, grid, 600, 0, 0);
      break;
    case Style::rough:
      for (Kind& kind : grid.kinds) kind = kind_between(random, 1, 255);
      scatter(random, grid, random.between(0, 25));
      break;
  }
  return grid;
}

Grid random_grid(Random& random, int side, int layers) {
  const Style style = all_styles[random.between(0, static_cast<int>(all_styles.size()) - 1)];
  Rect area{0, 0, awkward_length(random, side), awkward_length(random, side)};
  if (random.percent(70)) area = {random.between(-side, 128), random.between(-side, 128), area.width, area.height};
  Grid grid = random_grid(random, style, area, layers);
  grid.moves = all_moves[random.between(0, 2)];
  return grid;
}

void add_random_links(Random& random, Grid& grid, int count) {
  for (; count > 0; --count) grid.links.push_back(random_link(random, grid));
}

Link random_hop(Random& random, const Grid& grid, int reach) {
  Link link = random_link(random, grid);
  link.to = {link.from.x + random.between(-reach, reach), link.from.y + random.between(-reach, reach),
             random.percent(85) ? link.from.layer : link.to.layer};
  if (!grid.contains(link.to)) link.to = link.from;
  link.cost = random.between(0, 6 * reach) / 2.0;
  return link;
}

Seam random_seam(Random& random, const Grid& grid, int longest) {
  Cell from = random.open_cell_in(grid);
  // Borders of chunks are where mistakes hide.
  if (random.percent(25)) from.x = (from.x & ~31) + random.between(-2, 0);
  if (random.percent(25)) from.y = (from.y & ~31) + random.between(-2, 0);
  from.x = std::clamp(from.x, grid.area.x, grid.area.x + std::max(grid.area.width - 2, 0));
  from.y = std::clamp(from.y, grid.area.y, grid.area.y + std::max(grid.area.height - 2, 0));
  const bool runs_down = random.percent(50);
  const int room = runs_down ? grid.area.y + grid.area.height - from.y : grid.area.x + grid.area.width - from.x;
  return {from, runs_down ? CellEdge::east : CellEdge::south, random.between(1, std::min(longest, room)),
          (from.layer + random.between(1, std::max(grid.layers - 1, 1))) % grid.layers};
}

void add_random_walls(Random& random, Grid& grid, int count) {
  const auto fence = [&](Cell first, CellEdge edge, int length) {
    const int gap = random.percent(40) ? random.between(0, length) : length;
    const int gap_end = gap + random.between(1, 4);
    for (int index = 0; index < length; ++index, ++(edge == CellEdge::east ? first.y : first.x))
      if (index < gap || index >= gap_end) grid.set_wall(first, edge);
  };
  for (; count > 0; --count) {
    const Seam run = random_seam(random, grid, random.percent(80) ? 14 : 90);
    const auto [x, y, layer] = run.from;
    if (random.percent(70)) {
      fence(run.from, run.edge, run.length);
      continue;
    }
    for (const int far : {0, run.length}) {
      fence({x + far, y + 1, layer}, CellEdge::east, run.length);
      fence({x + 1, y + far, layer}, CellEdge::south, run.length);
    }
  }
}

void add_random_seams(Random& random, Grid& grid, int count) {
  const auto add = [&grid](const Seam& seam) {
    const bool runs_down = seam.edge == CellEdge::east;
    if (grid.contains(
            {seam.from.x + (runs_down ? 1 : seam.length - 1), seam.from.y + (runs_down ? seam.length - 1 : 1)}))
      grid.add_seam(seam);
  };
  for (; count > 0 && grid.layers > 1; --count) {
    const Seam seam = random_seam(random, grid, random.percent(85) ? 8 : 70);
    add(seam);
    const auto [x, y, layer] = seam.from;
    const bool runs_down = seam.edge == CellEdge::east;
    const int span = random.between(1, 12);
    if (random.percent(35))
      add({{x + (runs_down ? span : 0), y + (runs_down ? 0 : span), seam.to_layer}, seam.edge, seam.length, layer});
    if (random.percent(35))
      add({seam.from, runs_down ? CellEdge::south : CellEdge::east, span,
           random.percent(70) ? seam.to_layer : (layer + 1) % grid.layers});
  }
}

void furnish(Random& random, Grid& grid) {
  const auto some = [&](std::size_t sparse, std::size_t dense) {
    if (random.percent(20)) return 0;
    return random.between(1, 2 + static_cast<int>(grid.kinds.size() / (random.percent(65) ? sparse : dense)));
  };
  add_random_walls(random, grid, some(1500, 80));
  add_random_seams(random, grid, some(4000, 300));
  add_random_links(random, grid, random.percent(50) ? 0 : some(8000, 600));
  for (int count = some(2000, 100); count > 0; --count) grid.links.push_back(random_hop(random, grid, 6));
}

}  // namespace overland::test
