// A picture of where a crowd has walked.
#include "tools/picture/tracks.hpp"

#include <algorithm>
#include <set>

#include "runtime/inspect/inspect.hpp"
#include "tools/picture/layout.hpp"
#include "tools/picture/terrain_picture.hpp"

namespace overland::tools {
namespace {

constexpr int tracks_side = 1024;
constexpr std::size_t most_floors = 9;
constexpr std::uint8_t track_alpha = 70;

Key key_for(AgentState state) {
  if (state == AgentState::arrived) return {Key::Shape::dot, colours::start, "arrived"};
  if (state == AgentState::stuck) return {Key::Shape::dot, colours::goal, "stuck"};
  return state == AgentState::idle ? Key{Key::Shape::dot, colours::ink, "standing"}
                                   : Key{Key::Shape::dot, colours::closed, "under way"};
}

void draw_on_layer(Bitmap& map, const Viewport& viewport, const CrowdRecord& record, std::vector<Key>& legend) {
  const std::int32_t layer = viewport.area.layer;
  Colour line = series_colour(0);
  line.alpha = track_alpha;
  for (const CrowdRecord::Track& track : record.tracks()) {
    for (std::size_t at = 1; at < track.footprints.size(); ++at) {
      const Vec2 from = viewport.pixel_of(track.footprints[at - 1].position);
      if (track.footprints[at].layer == layer)
        map.cover_line(from, viewport.pixel_of(track.footprints[at].position), 0.6);
    }
    map.paint(line);
  }
  for (const CrowdRecord::Track& track : record.tracks()) {
    if (track.last.cell.layer != layer) continue;
    const Key key = key_for(track.last.state);
    map.cover_disc(viewport.pixel_of(track.last.position), std::max(track.last.radius * viewport.scale, 1.5));
    map.paint(key.colour);
    if (std::ranges::count(legend, key) == 0) legend.push_back(key);
  }
}

}  // namespace

Bitmap draw_tracks(World& world, const CrowdRecord& record) {
  const Snapshot snapshot = world.snapshot();
  std::set<std::int32_t> layers{0};
  for (const CrowdRecord::Track& track : record.tracks())
    for (const CrowdRecord::Footprint& footprint : track.footprints)
      if (layers.size() < most_floors) layers.insert(footprint.layer);
  const int columns = std::min(static_cast<int>(layers.size()), 3);
  Viewport viewport = Viewport::fitting(snapshot.info().bounds, tracks_side / columns);
  std::vector<Key> legend;
  std::vector<Captioned> tiles;
  for (const std::int32_t layer : layers) {
    viewport.area.layer = layer;
    Captioned& tile = tiles.emplace_back(
        Captioned{draw_terrain(world, viewport, {}), layers.size() > 1 ? "layer " + std::to_string(layer) : "", ""});
    Overlays(tile.map, viewport, snapshot, legend).edges();
    draw_on_layer(tile.map, viewport, record, legend);
  }
  return lay_out(tiles, columns, legend);
}

}  // namespace overland::tools
