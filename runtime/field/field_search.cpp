// A best-first search over whole chunks, which can stop, go on, and mend itself after edits.
#include "runtime/field/field_search.hpp"

#include <algorithm>
#include <utility>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

constexpr std::size_t first_corner = 4;  // in `all_steps`

std::uint32_t corner_value(const Rim& rim, Step corner) {
  return rim[corner.dx > 0 ? east : west][corner.dy > 0 ? chunk_last : 0];
}

}  // namespace

FieldSearch::FieldSearch(VersionPtr version, const FieldOptions& options)
    : version_(std::move(version)), options_(options), tiles_(options.memory_limit) {
  static_cast<void>(version_->rule(options.walker.profile));
}

void FieldSearch::restart(std::span<const FieldSource> sources, double range) {
  const std::uint32_t reach = field_ticks(std::min(range, field_cost_limit));
  ports_.set_sources(sources);
  ports_.set_links(*version_->links(), options_);
  reach_ = reach;
  tiles_.clear();
  queue_ = {};
  doubted_.clear();
  for (const FieldSource& source : sources) {
    const std::uint32_t value = in_range(field_ticks(source.cost));
    if (value != no_way) enqueue(tiles_.get(place_of(source.cell)), value);
  }
}

std::vector<LayerChunk> FieldSearch::changed_chunks(const Version& newer) const {
  CellReader before(*version_);
  CellReader after(newer);
  std::vector<LayerChunk> changed;
  for (const auto& [page, block] : tiles_.blocks()) {
    const Sheet sheet = sheet_of(options_.walker.profile, page.layer);
    const PageKey key = chunks_key(sheet, {page.x, page.y, Level::page});
    if (newer.stamp(key) == version_->stamp(key)) continue;
    for (const auto& tile : block) {
      if (tile && before.ground(sheet, tile->place.chunk()) != after.ground(sheet, tile->place.chunk()))
        changed.push_back(tile->place);
    }
  }
  std::ranges::sort(changed);
  return changed;
}

// Every chunk that touches a reached cell has a tile, so an edit elsewhere cannot matter.
void FieldSearch::turn_to(VersionPtr version) {
  if (version == version_) return;
  static_cast<void>(version->rule(options_.walker.profile));
  for (const LayerChunk place : changed_chunks(*version)) {
    FieldTile* tile = tiles_.find(place);
    doubt(tile);
    for (std::size_t direction = 0; direction < all_steps.size(); ++direction)
      doubt(tiles_.find_neighbour(*tile, direction));
  }
  if (version->links() != version_->links())
    for (const LayerChunk place : ports_.set_links(*version->links(), options_)) doubt(tiles_.find(place));
  version_ = std::move(version);
}

void FieldSearch::enqueue(FieldTile& tile, std::uint32_t value) {
  if (value >= tile.queued_at) return;
  queue_.push({value, tile.place, &tile});
  tile.queued_at = value;
}

void FieldSearch::doubt(FieldTile* tile) {
  if (tile == nullptr || tile->doubted) return;
  doubted_.push_back(tile);
  tile->doubted = true;
}

std::uint32_t FieldSearch::final_below() {
  if (!doubted_.empty()) return 0;
  while (!queue_.empty() && queue_.top().value != queue_.top().tile->queued_at) queue_.pop();
  return queue_.empty() ? no_way : queue_.top().value;
}

void FieldSearch::advance(CellReader& cells) {
  if (!doubted_.empty()) {
    withdraw(cells, *doubted_.front());
  } else if (!complete()) {
    FieldTile& tile = *queue_.top().tile;
    tiles_.require_room(all_steps.size() + ports_.in(tile.place).near_ends.size());
    lower(cells, tile);
  }
}

const ChunkField* FieldSearch::values(CellReader& cells, LayerChunk place) {
  FieldTile* tile = tiles_.find(place);
  if (tile == nullptr || !tile->ever_solved || !doubted_.empty()) return nullptr;
  if (!tile->solved()) lower(cells, *tile);
  return tile->solved() ? tile->interior.get() : nullptr;
}

std::optional<Neighbourhood> FieldSearch::around(CellReader& cells, LayerChunk place, Values wanted) {
  FieldTile* tile = tiles_.find(place);
  const bool as_it_is = wanted == Values::outdated_too && tile != nullptr && tile->has_values();
  if (!as_it_is && values(cells, place) == nullptr) return std::nullopt;
  return tiles_.around(cells, options_.walker.profile, *tile, wanted);
}

Rim FieldSearch::rim_of(const ChunkField& field) const {
  Rim rim;
  for (const Side side : all_sides) {
    const int first = edge_spot(side, 0).index();
    const int stride = crosses_x(side) ? chunk_side : 1;
    for (int i = 0; i < chunk_side; ++i) {
      const int index = first + i * stride;
      rim[side][i] = in_range(field.at({index & chunk_last, index >> chunk_shift}));
    }
  }
  return rim;
}

bool FieldSearch::solve(FieldTile& tile, ChunkField& field, const Neighbourhood& around, Moves moves) {
  ports_.starts_in(tile.place, *around.at(0, 0).ground, starts_);
  if (!solver_.lower(field, around, moves, starts_)) return false;
  ++sweeps_;
  tile.ever_solved = true;
  return true;
}

// Queues the neighbour if a value that fell along this side might lower one of its own.
void FieldSearch::offer_side(FieldTile& tile, Side side, const Rim& rim, const Ground& beyond) {
  if (rim[side] == tile.rim[side]) return;
  FieldTile& neighbour = tiles_.neighbour(tile, side);
  const std::uint32_t open = beyond.edge(opposite(side));
  std::array<std::uint32_t, chunk_side + 2> facing{};  // with a cell of margin; 0 where blocked
  for (int i = 0; i < chunk_side; ++i) facing[i + 1] = (open >> i & 1) != 0 ? neighbour.rim[opposite(side)][i] : 0;
  std::uint32_t least = no_way;
  for (int i = 0; i < chunk_side; ++i) {
    const std::uint32_t value = rim[side][i];
    const bool lowers =
        value + straight_ticks < facing[i + 1] || value + diagonal_ticks < std::max(facing[i], facing[i + 2]);
    least = std::min(least, lowers && value < tile.rim[side][i] ? value : no_way);
  }
  enqueue(neighbour, least);
}

void FieldSearch::lower(CellReader& cells, FieldTile& tile) {
  ChunkField& field = tiles_.interior_of(tile);
  const Neighbourhood around = tiles_.around(cells, options_.walker.profile, tile);
  tile.queued_at = no_way;
  const Ticks base = tile.outdated ? std::exchange(field.base, never) : field.base;
  if (!solve(tile, field, around, cells.moves())) {
    field.base = base;
    return;
  }
  tile.outdated = false;

  const Rim rim = rim_of(field);
  for (const Side side : all_sides) offer_side(tile, side, rim, *around.at(side_dx[side], side_dy[side]).ground);
  for (std::size_t direction = first_corner; direction < all_steps.size(); ++direction) {
    const Step corner = all_steps[direction];
    const std::uint32_t value = corner_value(rim, corner);
    if (value >= corner_value(tile.rim, corner)) continue;
    FieldTile& neighbour = tiles_.neighbour(tile, direction);
    if (value + diagonal_ticks < corner_value(neighbour.rim, {-corner.dx, -corner.dy})) enqueue(neighbour, value);
  }
  tile.rim = rim;
  for (LinkDirection* arc : ports_.in(tile.place).near_ends) {
    const std::uint32_t value = in_range(field.at(spot_of(point_of(arc->near))));
    if (value >= arc->near_value) continue;
    arc->near_value = value;
    if (in_range(Ticks{value} + arc->ticks) != no_way) enqueue(tiles_.get(place_of(arc->far)), value + arc->ticks);
  }
}

// A value that would rise is withdrawn altogether, since the higher one may lean on the old value itself.
void FieldSearch::withdraw(CellReader& cells, FieldTile& tile) {
  ChunkField& field = *trial_;
  const Neighbourhood around = tiles_.around(cells, options_.walker.profile, tile);
  doubted_.pop_front();
  tile.doubted = false;
  field.base = never;
  solve(tile, field, around, cells.moves());

  const Rim fresh = rim_of(field);
  const Rim old = tile.rim;
  bool unchanged = fresh == old;
  for (const Side side : all_sides) {
    for (int i = 0; i < chunk_side; ++i)
      if (fresh[side][i] > old[side][i]) tile.rim[side][i] = no_way;
    if (tile.rim[side] != old[side]) doubt(tiles_.find_neighbour(tile, side));
  }
  for (std::size_t direction = first_corner; direction < all_steps.size(); ++direction) {
    if (corner_value(tile.rim, all_steps[direction]) != corner_value(old, all_steps[direction]))
      doubt(tiles_.find_neighbour(tile, direction));
  }
  for (LinkDirection* arc : ports_.in(tile.place).near_ends) {
    const std::uint32_t value = in_range(field.at(spot_of(point_of(arc->near))));
    unchanged = unchanged && value == arc->near_value;
    if (value <= arc->near_value) continue;
    arc->near_value = no_way;
    doubt(tiles_.find(place_of(arc->far)));
  }
  tile.outdated = !unchanged;
  if (!unchanged) {
    enqueue(tile, in_range(field.base));
  } else if (tile.interior) {
    tile.interior.swap(trial_);
  }
}

}  // namespace overland::detail
