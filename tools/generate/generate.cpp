// Checks a generator's options, and serves its painter as a terrain.
#include "tools/generate/generate.hpp"

#include <string>

#include "runtime/inspect/inspect.hpp"
#include "tools/generate/canvas.hpp"
#include "tools/generate/continent.hpp"
#include "tools/generate/dice.hpp"
#include "tools/generate/rooms.hpp"

namespace overland::tools {
namespace {

using detail::Failure;

constexpr std::int32_t side_limit = 1 << 20;
constexpr std::int64_t cell_limit = std::int64_t{1} << 36;
constexpr std::int32_t feature_limit = 1 << 16;
// Painters get no more than this square at once, so that their scratch stays in the processor's cache.
constexpr std::int32_t canvas_side = 256;

void check(const GenerateOptions& options) {
  const std::string size = "a size of " + std::to_string(options.width) + "x" + std::to_string(options.height);
  if (options.width < 1 || options.height < 1) throw Failure(ErrorCode::invalid_argument, size + " has no cells");
  if (options.width > side_limit || options.height > side_limit ||
      std::int64_t{options.width} * options.height > cell_limit) {
    throw Failure(ErrorCode::over_limit, size + " is over the limit of " + std::to_string(side_limit) +
                                             " cells a side and " + std::to_string(cell_limit) + " in all");
  }
  if (options.density && !(*options.density >= 0 && *options.density <= 1)) {
    throw Failure(ErrorCode::invalid_argument, "the density must be from 0 to 1");
  }
  if (options.feature_size && (*options.feature_size < 1 || *options.feature_size > feature_limit)) {
    throw Failure(ErrorCode::invalid_argument, "the feature size must be from 1 to " + std::to_string(feature_limit));
  }
  if (options.feature_size && options.generator == Generator::continent) {
    throw Failure(ErrorCode::invalid_argument, "a continent takes no feature size: its features follow from its size");
  }
}

Painter random_painter(Dice dice, Chance density, std::int32_t block) {
  return [=](const Canvas& canvas) {
    canvas.each(canvas.rect, [=](Kind& cell, std::int32_t x, std::int32_t y) {
      cell = (block == 1 ? dice.happens(density, x, y) : dice.happens(density, x / block, y / block)) ? 0 : 1;
    });
  };
}

Painter painter_for(const GenerateOptions& options) {
  const Dice dice(options.seed);
  const auto rooms = [&](std::int32_t room, std::int32_t door, double usual_density) {
    return rooms_painter(
        {options.width, options.height, room, door, chance_of(options.density.value_or(usual_density))}, dice);
  };
  switch (options.generator) {
    case Generator::random:
      return random_painter(dice, chance_of(options.density.value_or(0.3)), options.feature_size.value_or(1));
    case Generator::maze: {
      const std::int32_t corridor = options.feature_size.value_or(1);
      return rooms(corridor, corridor, 1);
    }
    case Generator::rooms: {
      const std::int32_t room = options.feature_size.value_or(15);
      return rooms(room, std::max(1, room / 5), 0.5);
    }
    case Generator::continent:
      return continent_painter(options.width, options.height, options.density.value_or(0.5), dice);
  }
  throw Failure(ErrorCode::invalid_argument, "there is no such generator");
}

}  // namespace

Terrain generate_terrain(const GenerateOptions& options) {
  check(options);
  Terrain terrain{.areas = {{0, 0, options.width, options.height}}, .moves = options.moves};
  if (options.generator == Generator::continent) terrain.kinds = continent_kinds();
  terrain.read = [paint = painter_for(options)](const Rect& rect, std::span<Kind> kinds) {
    return detail::guarded<Status>([&] {
      const Canvas whole{rect, kinds.data(), rect.width};
      for (std::int32_t y = rect.y; y < whole.bottom(); y += canvas_side) {
        for (std::int32_t x = rect.x; x < whole.right(); x += canvas_side) {
          const Rect part{x, y, std::min(canvas_side, whole.right() - x), std::min(canvas_side, whole.bottom() - y)};
          paint({part, &whole.at(x, y), whole.stride});
        }
      }
      return Status{};
    });
  };
  return terrain;
}

}  // namespace overland::tools
