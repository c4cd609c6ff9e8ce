// Seeded random worlds, the same on every platform.
#include "tests/support/random_grid.hpp"

#include <algorithm>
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

int awkward_length(Random& random, int most) {
  if (random.percent(10)) return random.between(1, std::min(3, most));
  if (most > 33 && random.percent(40)) return random.between(1, (most - 1) / 32) * 32 + random.between(-1, 1);
  return random.between((most + 2) / 3, most);
}

}  // namespace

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
  for (int index = 0; index < count; ++index) {
    grid.links.push_back({.from = random.open_cell_in(grid),
                          .to = random.percent(95) ? random.open_cell_in(grid) : random.cell_in(grid),
                          .cost = random.percent(50) ? random.between(0, 8) / 2.0 : random.between(5, 400),
                          .two_way = random.percent(50),
                          .enabled = random.percent(90),
                          .profiles = random.percent(80) ? ~std::uint64_t{0} : std::uint64_t{1} << random.between(0, 2),
                          .groups = random.percent(70) ? 0U : 1U << random.between(0, 1),
                          .tag = 1000 + grid.links.size()});
  }
}

}  // namespace overland::test
