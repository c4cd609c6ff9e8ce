// Paints a continent: the ground from its fields, then the rivers and the roads that the survey planned.
#include "tools/generate/continent.hpp"

#include <cstdlib>
#include <memory>

#include "tools/generate/landform.hpp"
#include "tools/generate/survey.hpp"

namespace overland::tools {
namespace {

using enum ContinentKind;

constexpr Kind kind_of(ContinentKind kind) { return static_cast<Kind>(kind); }

// Fields are sampled at the corners of patches, and interpolated only in those whose corners differ in kind.
constexpr int patch_level = 2;
constexpr std::int32_t patch_side = 1 << patch_level;

void paint_ground(const Landform& landform, const Canvas& canvas) {
  Rect corners{canvas.rect.x >> patch_level, canvas.rect.y >> patch_level};
  corners.width = ((canvas.right() - 1) >> patch_level) - corners.x + 2;
  corners.height = ((canvas.bottom() - 1) >> patch_level) - corners.y + 2;
  const std::vector<Land> lands = landform.sample(corners, patch_level);
  std::vector<ContinentKind> kinds(lands.size());
  std::ranges::transform(lands, kinds.begin(), ground_of);

  for (std::int32_t row = 0; row + 1 < corners.height; ++row) {
    const std::int32_t upper = row * corners.width;
    const std::int32_t lower = upper + corners.width;
    for (std::int32_t column = 0; column + 1 < corners.width;) {
      Rect patch{(corners.x + column) * patch_side, (corners.y + row) * patch_side, patch_side, patch_side};
      const ContinentKind kind = kinds[upper + column];
      std::int32_t end = column;
      while (end < corners.width && kinds[upper + end] == kind && kinds[lower + end] == kind) ++end;
      if (const std::int32_t even_patches = end - column - 1; even_patches > 0) {
        patch.width *= even_patches;
        canvas.fill(patch, kind_of(kind));
        column += even_patches;
        continue;
      }
      const Land* top = &lands[upper + column];
      const Land* bottom = &lands[lower + column];
      canvas.each(patch, [&](Kind& cell, std::int32_t x, std::int32_t y) {
        const std::int32_t across = x - patch.x;
        const std::int32_t down = y - patch.y;
        const auto blend = [&](std::int32_t Land::*field) {
          const std::int32_t left = top[0].*field * (patch_side - down) + bottom[0].*field * down;
          const std::int32_t right = top[1].*field * (patch_side - down) + bottom[1].*field * down;
          return (left * (patch_side - across) + right * across) >> (2 * patch_level);
        };
        cell = kind_of(ground_of({blend(&Land::elevation), blend(&Land::relief), blend(&Land::moisture)}));
      });
      ++column;
    }
  }
}

struct Brush {
  std::int32_t radius;
  std::int32_t wander;  // How far the middle of a line may stray, in 16ths of its length.
  ContinentKind (*over)(ContinentKind beneath);
};

bool is_deep(ContinentKind kind) { return kind == river || kind == shallows || kind == sea; }
ContinentKind ford_over(ContinentKind beneath) { return is_deep(beneath) ? beneath : ford; }
ContinentKind river_over(ContinentKind beneath) { return is_deep(beneath) ? beneath : river; }
ContinentKind road_over(ContinentKind beneath) { return is_deep(beneath) || beneath == bridge ? bridge : road; }

class Continent {
 public:
  Continent(std::int32_t width, std::int32_t height, double ruggedness, Dice dice)
      : landform_(width, height, ruggedness, dice.fork(0)),
        survey_(survey_land(landform_, width, height, dice.fork(1))),
        across_(dice.fork(2)),
        down_(dice.fork(3)) {}

  void paint(const Canvas& canvas) const {
    paint_ground(landform_, canvas);
    each_site_near(canvas, [&](const Site& site, Cell place) {
      if (site.catchment >= Survey::stream_catchment) draw_way(canvas, place, site.downstream, river_brush(site));
    });
    each_site_near(canvas, [&](const Site& site, Cell place) {
      for (std::uint8_t direction = 0; direction < 4; ++direction) {
        if (site.roads >> direction & 1) draw_way(canvas, place, direction, {2, 1, road_over});
      }
      if (site.town) dab(canvas, position_of(place), {survey_.level + 1, 0, road_over});
    });
  }

 private:
  // Streams can be waded. Further down, a river widens with the root of its catchment.
  [[nodiscard]] Brush river_brush(const Site& site) const {
    if (site.catchment < 2 * Survey::stream_catchment) return {1, 3, ford_over};
    std::int32_t radius = 2;
    while (radius < (1 << survey_.level) / 4 && 16 * radius * radius < site.catchment) ++radius;
    return {radius, 3, river_over};
  }

  template <class Visit>
  void each_site_near(const Canvas& canvas, Visit&& visit) const {
    constexpr std::int32_t reach = 2;  // Nothing drawn from a site strays more sites away than this.
    for (std::int32_t y = (canvas.rect.y >> survey_.level) - reach; y <= (canvas.bottom() >> survey_.level) + reach;
         ++y) {
      for (std::int32_t x = (canvas.rect.x >> survey_.level) - reach; x <= (canvas.right() >> survey_.level) + reach;
           ++x) {
        if (survey_.has(x, y)) visit(survey_.at(x, y), Cell{x, y});
      }
    }
  }

  [[nodiscard]] Cell displaced(Cell cell, std::int32_t reach) const {
    return {cell.x + across_.within(reach, cell.x, cell.y), cell.y + down_.within(reach, cell.x, cell.y)};
  }

  [[nodiscard]] Cell position_of(Cell site) const {
    const std::int32_t spacing = 1 << survey_.level;
    return displaced({site.x * spacing + spacing / 2, site.y * spacing + spacing / 2}, spacing / 5);
  }

  void draw_way(const Canvas& canvas, Cell site, std::uint8_t direction, const Brush& brush) const {
    const Cell next{site.x + compass[direction].x, site.y + compass[direction].y};
    draw_line(canvas, position_of(site), position_of(next), brush);
  }

  // Halves the line, displacing its middle, until the ends touch.
  void draw_line(const Canvas& canvas, Cell from, Cell to, const Brush& brush) const {
    const std::int32_t length = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    const Cell middle{(from.x + to.x) >> 1, (from.y + to.y) >> 1};
    const std::int32_t reach = 2 * length + brush.radius;
    if (middle.x + reach < canvas.rect.x || middle.x - reach >= canvas.right() || middle.y + reach < canvas.rect.y ||
        middle.y - reach >= canvas.bottom()) {
      return;
    }
    if (length <= 1) return dab(canvas, from, brush);
    const Cell bend = displaced(middle, length * brush.wander / 16);
    draw_line(canvas, from, bend, brush);
    draw_line(canvas, bend, to, brush);
  }

  static void dab(const Canvas& canvas, Cell centre, const Brush& brush) {
    const std::int32_t radius = brush.radius;
    canvas.each({centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1},
                [&](Kind& cell, std::int32_t x, std::int32_t y) {
                  if ((x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) > radius * radius + 1) return;
                  cell = kind_of(brush.over(ContinentKind{cell}));
                });
  }

  Landform landform_;
  Survey survey_;
  Dice across_;
  Dice down_;
};

}  // namespace

std::vector<KindInfo> continent_kinds() {
  const auto walkable = [](ContinentKind kind, const char* name) {
    return KindInfo{kind_of(kind), name, kind_of(kind)};
  };
  return {{kind_of(mountain), "mountain", blocked},
          walkable(road, "road"),
          walkable(grass, "grass"),
          walkable(sand, "sand"),
          walkable(forest, "forest"),
          walkable(hills, "hills"),
          walkable(marsh, "marsh"),
          walkable(ford, "ford"),
          {kind_of(bridge), "bridge", 1},
          {kind_of(river), "river", blocked},
          {kind_of(shallows), "shallows", blocked},
          {kind_of(sea), "sea", blocked}};
}

Painter continent_painter(std::int32_t width, std::int32_t height, double ruggedness, Dice dice) {
  return [continent = std::make_shared<const Continent>(width, height, ruggedness, dice)](const Canvas& canvas) {
    continent->paint(canvas);
  };
}

}  // namespace overland::tools
