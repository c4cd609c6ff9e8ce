// Reads objects, and scans their outlines into cells.
#include "tools/import/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tools/import/words.hpp"

namespace overland::tools::tiled {
namespace {

// Rounded, so that the last bits of one library's sine decide no cell.
Vec2 direction_of(double degrees) {
  const double radians = degrees * std::numbers::pi / 180;
  const auto rounded = [](double value) { return std::round(value * 0x1p24) / 0x1p24; };
  return {rounded(std::cos(radians)), rounded(std::sin(radians))};
}

// The first cell whose centre is at or beyond the coordinate, kept from `low` to `high`.
std::int32_t first_centre(double coordinate, std::int32_t low, std::int32_t high) {
  return static_cast<std::int32_t>(std::clamp<double>(std::ceil(coordinate - 0.5), low, high));
}

}  // namespace

Object ObjectReader::read(const Element& element) {
  Object object;
  if (const auto name = element.attribute("template")) {
    const std::filesystem::path file = named_beside(source_.file, *name);
    const auto [known, is_new] = templates_.try_emplace(identity_of(file));
    Object& pattern = known->second;
    if (is_new) {
      visit_linked_file(element, file, [&](const Element& root) {
        root.each(Part::object, [&](const Element& inner) { overlay(inner, pattern); });
      });
    }
    object = pattern;
  }
  if (element.attribute("gid")) {
    const auto tile_kind = tilesets_.kind_of(static_cast<std::uint32_t>(element.integer("gid", 0, 0xffffffff)));
    if (tile_kind) object.kind = tile_kind;
  }
  overlay(element, object);
  return object;
}

void ObjectReader::overlay(const Element& element, Object& object) const {
  if (const auto kind = stated_kind(element, source_)) object.kind = kind;
  std::vector<Vec2> corners;
  if (const Shape shape = element.shape(corners); shape != Shape::unstated) {
    object.shape = shape;
    object.corners = std::move(corners);
  }
  object.position = {element.number("x").value_or(0), element.number("y").value_or(0)};
  object.size = {element.number("width").value_or(object.size.x), element.number("height").value_or(object.size.y)};
  object.rotation = element.number("rotation").value_or(object.rotation);
  object.is_tile |= element.attribute("gid").has_value();
}

std::vector<Vec2> outline_of(const Object& object) {
  const auto [width, height] = object.size;
  std::vector<Vec2> outline = object.corners;
  if (object.shape == Shape::ellipse) {
    for (int degrees = 0; degrees < 360; degrees += 5) {
      const Vec2 direction = direction_of(degrees);
      outline.push_back({(1 + direction.x) * width / 2, (1 + direction.y) * height / 2});
    }
  } else if (object.shape == Shape::unstated) {
    const double top = object.is_tile ? -height : 0;  // A tile stands on its position; a rectangle hangs from it.
    outline = {{0, top}, {width, top}, {width, top + height}, {0, top + height}};
  }
  const Vec2 turn = direction_of(object.rotation);
  for (Vec2& corner : outline) {
    corner = {object.position.x + corner.x * turn.x - corner.y * turn.y,
              object.position.y + corner.x * turn.y + corner.y * turn.x};
  }
  return outline;
}

void each_run_inside(std::span<const Vec2> outline, const Rect& bounds, const std::function<void(const Rect&)>& visit,
                     const std::function<void(std::int64_t)>& charge) {
  if (outline.size() < 3) return;
  const auto [top, bottom] = std::ranges::minmax(outline, {}, &Vec2::y);
  const std::int32_t first = first_centre(top.y, bounds.y, bounds.y + bounds.height);
  const std::int32_t end = first_centre(bottom.y, bounds.y, bounds.y + bounds.height);
  charge(std::int64_t{end - first} * std::ssize(outline));
  std::vector<std::int32_t> crossings;
  for (std::int32_t y = first; y < end; ++y) {
    crossings.clear();
    const double centre = y + 0.5;
    Vec2 from = outline.back();
    for (const Vec2& to : outline) {
      if ((from.y <= centre) != (to.y <= centre)) {
        const double x = from.x + (to.x - from.x) * (centre - from.y) / (to.y - from.y);
        crossings.push_back(first_centre(x, bounds.x, bounds.x + bounds.width));
      }
      from = to;
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      charge(crossings[i + 1] - crossings[i]);
      visit({crossings[i], y, crossings[i + 1] - crossings[i], 1});
    }
  }
}

}  // namespace overland::tools::tiled
