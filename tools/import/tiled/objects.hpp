// The cells that a Tiled object covers.
#pragma once
#include "tools/import/tiled/meanings.hpp"

namespace overland::tools::tiled {

// An object, with whatever its template supplies. Lengths are in pixels.
struct Object {
  std::optional<Kind> kind{};
  Shape shape = Shape::unstated;
  std::vector<Vec2> corners{};
  Vec2 position{};
  Vec2 size{};
  double rotation = 0;
  bool is_tile = false;
};

class ObjectReader {
 public:
  ObjectReader(const Source& source, const Tilesets& tilesets) : source_(source), tilesets_(tilesets) {}
  Object read(const Element& element);

 private:
  void overlay(const Element& element, Object& object) const;

  const Source& source_;
  const Tilesets& tilesets_;
  std::map<std::filesystem::path, Object> templates_;
};

// The object's outline, in pixels on the map. Empty for one that has no area.
std::vector<Vec2> outline_of(const Object& object);

// Calls `visit` for each run of cells within `bounds` whose centres are inside the outline, which is in cells.
// `charge` is told of work before it is done.
void each_run_inside(std::span<const Vec2> outline, const Rect& bounds, const std::function<void(const Rect&)>& visit,
                     const std::function<void(std::int64_t)>& charge);

}  // namespace overland::tools::tiled
