// Decides which tiles to paint, keep and draw.
#include "tools/viewer/tile_layer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/output/stopwatch.hpp"

namespace overland::tools::viewer {
namespace {

constexpr int first_zoom_with_drafts = 4;
// A batch ends after this long, so that tiles appear steadily and the next batch follows the camera.
constexpr double batch_micros = 60'000;
constexpr std::size_t batch_tiles = 128;
constexpr Colour damaged = rgb(0xDC2626, 120);

std::vector<TileKey> tiles_in_view(const Camera& camera) {
  const Rect area = camera.visible(0);
  if (area.empty()) return {};
  const int zoom = std::clamp(static_cast<int>(std::lround(-std::log2(camera.scale()))), 0, farthest_zoom);
  const int shift = tile_shift + zoom;
  std::vector<TileKey> keys;
  for (std::int32_t y = area.y >> shift; y <= (area.y + area.height - 1) >> shift; ++y) {
    for (std::int32_t x = area.x >> shift; x <= (area.x + area.width - 1) >> shift; ++x) keys.push_back({zoom, x, y});
  }
  const Vec2 middle{std::ldexp(camera.centre().x, -shift), std::ldexp(camera.centre().y, -shift)};
  std::ranges::sort(keys, {}, [&](TileKey key) { return std::hypot(key.x + 0.5 - middle.x, key.y + 0.5 - middle.y); });
  return keys;
}

}  // namespace

void TileLayer::repaint(TilePainter painter) {
  painter_ = std::move(painter);
  ++revision_;
  error_.clear();
  for (auto& [key, tile] : tiles_) tile.needed = revision_;
}

void TileLayer::repaint(TilePainter painter, std::span<const Rect> changed) {
  painter_ = std::move(painter);
  ++revision_;
  for (auto& [key, tile] : tiles_) {
    const auto touches = [area = key.rect()](const Rect& rect) { return !detail::overlap(area, rect).empty(); };
    if (std::ranges::any_of(changed, touches)) tile.needed = revision_;
  }
}

void TileLayer::update(const Camera& camera, bool shown) {
  ++frame_;
  in_view_.clear();
  if (shown && painter_) {
    in_view_ = tiles_in_view(camera);
  } else {
    job_.request_stop();
    tiles_.clear();
    error_.clear();
  }
  for (const TileKey key : in_view_) {
    tiles_.try_emplace(key, Tile{.texture = nullptr, .needed = revision_}).first->second.last_seen = frame_;
  }
  take_paintings();
  drop_least_recent();
  if (!job_.busy()) order_paintings();
}

void TileLayer::take_paintings() {
  const auto result = job_.take();
  if (!result || !*result) return;
  for (const Painting& painting : **result) {
    const auto found = tiles_.find(painting.key);
    if (found == tiles_.end()) continue;
    Tile& tile = found->second;
    tile.texture = painting.texels.empty() ? nullptr : std::make_unique<Texture>(painting.texels, tile_side);
    tile.quality = painting.quality;
    tile.painted = painting.revision;
    if (!painting.error.empty()) error_ = painting.error;
  }
}

void TileLayer::order_paintings() {
  std::vector<Painting> orders;
  for (const TileKey key : in_view_) {
    const Tile& tile = tiles_.at(key);
    if (tile.quality == Quality::full && tile.painted >= tile.needed) continue;
    const bool draft = tile.quality == Quality::none && key.zoom >= first_zoom_with_drafts;
    orders.push_back({key, draft ? Quality::draft : Quality::full, revision_});
  }
  if (orders.empty()) return;
  std::ranges::stable_sort(orders, {}, &Painting::quality);
  orders.resize(std::min(orders.size(), batch_tiles));

  job_.start([painter = painter_, orders = std::move(orders)](const std::stop_token& stop) mutable {
    const Stopwatch watch;
    std::vector<Painting> done;
    for (Painting& order : orders) {
      auto texels = detail::guarded<Result<Texels>>([&] { return painter(order.key, order.quality, stop); });
      leave_if_stopped(stop);
      if (!texels) order.error = texels.error().message;
      order.texels = texels ? std::move(*texels) : Texels(std::size_t{tile_side} * tile_side, damaged);
      done.push_back(std::move(order));
      if (watch.micros() > batch_micros) break;
    }
    return done;
  });
}

void TileLayer::drop_least_recent() {
  const std::size_t limit = capacity_ + in_view_.size();
  if (tiles_.size() <= limit) return;
  std::vector<std::pair<std::uint64_t, TileKey>> by_age;
  for (const auto& [key, tile] : tiles_) by_age.emplace_back(tile.last_seen, key);
  std::ranges::sort(by_age);
  for (std::size_t i = 0; tiles_.size() > limit; ++i) tiles_.erase(by_age[i].second);
}

std::size_t TileLayer::size() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(tiles_, [](const auto& entry) { return entry.second.texture != nullptr; }));
}

// Draws the square of `part` from the tile `source`, which covers it. Returns whether that tile has been painted.
bool TileLayer::draw_part(ImDrawList& canvas, const Camera& camera, TileKey source, TileKey part) const {
  const auto found = tiles_.find(source);
  if (found == tiles_.end() || found->second.quality == Quality::none) return false;
  if (!found->second.texture) return true;

  const Rect whole = source.rect();
  const Rect rect = part.rect();
  const Vec2 first{static_cast<double>(rect.x), static_cast<double>(rect.y)};
  const Vec2 last{first.x + rect.width, first.y + rect.height};
  const auto on_screen = [&](Vec2 point) {
    const Pixel pixel = camera.pixel_of(point);
    return ImVec2(static_cast<float>(pixel.x), static_cast<float>(pixel.y));
  };
  const auto in_texture = [&](Vec2 point) {
    return ImVec2(static_cast<float>((point.x - whole.x) / whole.width),
                  static_cast<float>((point.y - whole.y) / whole.height));
  };
  canvas.AddImage(found->second.texture->id(), on_screen(first), on_screen(last), in_texture(first), in_texture(last));
  return true;
}

// A coarser tile if there is one, as after zooming in; otherwise the finer ones.
void TileLayer::draw_stand_in(ImDrawList& canvas, const Camera& camera, TileKey key) const {
  for (int up = 1; key.zoom + up <= farthest_zoom; ++up) {
    if (draw_part(canvas, camera, {key.zoom + up, key.x >> up, key.y >> up}, key)) return;
  }
  for (int child = 0; key.zoom > 0 && child < 4; ++child) {
    const TileKey finer{key.zoom - 1, key.x * 2 + child % 2, key.y * 2 + child / 2};
    draw_part(canvas, camera, finer, finer);
  }
}

void TileLayer::draw(ImDrawList& canvas, const Camera& camera) const {
  for (const TileKey key : in_view_) {
    if (!draw_part(canvas, camera, key, key)) draw_stand_in(canvas, camera, key);
  }
}

}  // namespace overland::tools::viewer
