// Builds a continent's fields from fractal noise, in integers.
#include "tools/generate/landform.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace overland::tools {
namespace {

struct Noise {
  Dice dice;
  int top_level;             // Its largest features are 2^top_level cells across.
  std::int32_t persistence;  // The strength of each octave against the one before, in 256ths.
};

constexpr std::int32_t top_strength = 8192;

// Doubles the resolution by corner cutting, which in the limit gives a quadratic spline.
std::vector<std::int32_t> subdivide(const std::vector<std::int32_t>& coarse, const Rect& from, const Rect& to) {
  std::vector<std::int32_t> fine(static_cast<std::size_t>(to.width) * to.height);
  std::vector<std::int32_t> blend(from.width);
  for (std::int32_t row = 0; row < to.height; ++row) {
    const std::int32_t y = to.y + row;
    const std::int32_t* nearer = &coarse[static_cast<std::size_t>((y >> 1) - from.y) * from.width];
    const std::int32_t* farther = y & 1 ? nearer + from.width : nearer - from.width;
    for (std::size_t i = 0; i < blend.size(); ++i) blend[i] = 3 * nearer[i] + farther[i];
    std::int32_t* out = &fine[static_cast<std::size_t>(row) * to.width];
    for (std::int32_t x = to.x; x < to.x + to.width; ++x) {
      const std::int32_t parent = (x >> 1) - from.x;
      *out++ = (3 * blend[parent] + blend[parent + (x & 1) * 2 - 1]) >> 4;
    }
  }
  return fine;
}

// Each level is the one above, smoothed, plus a weaker octave of its own: a third more work than the finest alone.
std::vector<std::int32_t> sample_noise(const Noise& noise, const Rect& points, int level) {
  std::vector<std::int32_t> values;
  if (level < noise.top_level) {
    Rect parents{(points.x - 1) >> 1, (points.y - 1) >> 1};
    parents.width = ((points.x + points.width) >> 1) - parents.x + 1;
    parents.height = ((points.y + points.height) >> 1) - parents.y + 1;
    values = subdivide(sample_noise(noise, parents, level + 1), parents, points);
  } else {
    values.resize(static_cast<std::size_t>(points.width) * points.height);
    if (level > noise.top_level) return values;
  }
  std::int32_t strength = top_strength;
  for (int above = noise.top_level; above > level; --above) strength = strength * noise.persistence >> 8;
  const Dice dice = noise.dice.fork(level);
  std::int32_t* value = values.data();
  for (std::int32_t y = points.y; y < points.y + points.height; ++y) {
    for (std::int32_t x = points.x; x < points.x + points.width; ++x) *value++ += dice.within(strength, x, y);
  }
  return values;
}

// How far the land sinks toward the edges of the map, along one axis.
std::int32_t sinking(std::int32_t point, int level, std::int32_t side) {
  constexpr std::int64_t one = 1 << 16;
  const std::int64_t twice_from_middle = ((2 * std::int64_t{point} + 1) << level) - side;
  const std::int64_t out = std::min(std::abs(twice_from_middle) * one / side, one);
  const std::int64_t square = out * out / one;
  const std::int64_t fourth = square * square / one;
  return static_cast<std::int32_t>((14'000 * square + 12'000 * (fourth * fourth / one)) / one);
}

}  // namespace

ContinentKind ground_of(const Land& land) {
  using enum ContinentKind;
  if (land.elevation < 0) return land.elevation < -1500 ? sea : shallows;
  if (land.relief > 1500) return mountain;
  if (land.relief > 0) return land.moisture < -5000 ? mountain : hills;
  if (land.moisture > 3000 && land.elevation < 5000) return marsh;
  if (land.elevation < 400 || land.moisture < -7000) return sand;
  return land.moisture > 1800 ? forest : grass;
}

Landform::Landform(std::int32_t width, std::int32_t height, double ruggedness, Dice dice)
    : width_(width),
      height_(height),
      range_width_(static_cast<std::int32_t>(ruggedness * 4096)),
      scale_(std::max(4, static_cast<int>(std::bit_width(static_cast<std::uint32_t>(std::min(width, height)))) - 4)),
      dice_(dice) {}

std::vector<Land> Landform::sample(const Rect& points, int level) const {
  constexpr std::int32_t inland_elevation = 15'000;
  const auto coast = sample_noise({dice_.fork(0), scale_, 140}, points, level);
  const auto ridges = sample_noise({dice_.fork(1), std::min(scale_, (scale_ + 8) / 2 + 1), 125}, points, level);
  const auto moisture = sample_noise({dice_.fork(2), std::min(scale_ - 1, (scale_ + 6) / 2), 140}, points, level);
  std::vector<std::int32_t> sinking_x(points.width);
  for (std::int32_t i = 0; i < points.width; ++i) sinking_x[i] = sinking(points.x + i, level, width_);

  std::vector<Land> lands(coast.size());
  for (std::size_t i = 0, row = 0; i < lands.size(); ++row) {
    const std::int32_t rise = inland_elevation - sinking(points.y + static_cast<std::int32_t>(row), level, height_);
    for (const std::int32_t sunk : sinking_x) {
      const std::int32_t mainland = rise - sunk + coast[i];
      // Islands rise from the open sea, and a moat keeps them from the mainland.
      const std::int32_t island = std::min(-2500 - mainland, ridges[i] - moisture[i] / 3 - 4000);
      // Ranges follow the lines where the ridge noise is zero, and fade out toward the coast and in wet country.
      const std::int32_t fading = std::max(0, 12'000 - mainland) / 4 + std::max(0, moisture[i]) / 3;
      lands[i] = {std::max(mainland, island), range_width_ - std::abs(ridges[i]) - fading, moisture[i]};
      ++i;
    }
  }
  return lands;
}

}  // namespace overland::tools
