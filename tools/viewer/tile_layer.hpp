// A picture of the world at any zoom, painted in the background and kept in a bounded cache.
#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tools/viewer/background.hpp"
#include "tools/viewer/camera.hpp"
#include "tools/viewer/tile.hpp"
#include "tools/viewer/window.hpp"

namespace overland::tools::viewer {

class TileLayer {
 public:
  // Beyond what is in view, it keeps no more than this many tiles.
  explicit TileLayer(std::size_t capacity) : capacity_(capacity) {}

  // Paints everything anew. Old tiles show until they are replaced.
  void repaint(TilePainter painter);
  // Paints anew only the tiles that touch these cells.
  void repaint(TilePainter painter, std::span<const Rect> changed);

  // Call it each frame: takes in finished tiles and orders missing ones. A layer that is not shown holds nothing.
  void update(const Camera& camera, bool shown);
  void draw(ImDrawList& canvas, const Camera& camera) const;

  [[nodiscard]] bool busy() const { return job_.busy(); }
  // Tiles that hold a texture.
  [[nodiscard]] std::size_t size() const;
  // Why a tile could not be painted, if one could not.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  struct Tile {
    std::unique_ptr<Texture> texture;
    Quality quality = Quality::none;
    std::uint64_t painted = 0;  // the revision that it shows
    std::uint64_t needed = 0;   // the last revision that changed it
    std::uint64_t last_seen = 0;
  };
  struct Painting {
    TileKey key;
    Quality quality = Quality::full;
    std::uint64_t revision = 0;
    Texels texels{};
    std::string error{};
  };

  void take_paintings();
  void order_paintings();
  void drop_least_recent();
  bool draw_part(ImDrawList& canvas, const Camera& camera, TileKey source, TileKey part) const;
  void draw_stand_in(ImDrawList& canvas, const Camera& camera, TileKey key) const;

  std::size_t capacity_;
  TilePainter painter_;
  std::map<TileKey, Tile> tiles_;
  std::vector<TileKey> in_view_;  // the middle first
  std::uint64_t revision_ = 0;
  std::uint64_t frame_ = 0;
  std::string error_;
  Background<std::vector<Painting>> job_;
};

}  // namespace overland::tools::viewer
