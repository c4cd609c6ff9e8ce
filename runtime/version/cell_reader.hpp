// Reading the cells around a walker.
#pragma once
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "chunks/grid/steps.hpp"
#include "runtime/version/changes.hpp"
#include "runtime/version/version.hpp"

namespace overland::detail {

inline constexpr double impassable = std::numeric_limits<double>::infinity();

// Whether a cell is within the limits of coordinates and layers, so that sums with it cannot overflow.
constexpr bool within_limits(Cell cell) {
  return cell.layer >= 0 && cell.layer < layer_limit && cell.x >= -coordinate_limit && cell.x <= coordinate_limit &&
         cell.y >= -coordinate_limit && cell.y <= coordinate_limit;
}

constexpr Cell cell_of(Point point, std::int32_t layer) { return {point.x, point.y, layer}; }
constexpr Point moved(Point point, Step step) { return {point.x + step.dx, point.y + step.dy}; }

// Unlike a PageView it allocates nothing, and under a memory budget holds only the four pages around one place.
class CellReader {
 public:
  // The caller keeps the version alive.
  explicit CellReader(const Version& version)
      : version_(&version), moves_(version.info().moves), place_mask_(version.budgeted() ? 1 : held_side - 1) {}

  [[nodiscard]] const Version& version() const { return *version_; }
  [[nodiscard]] Moves moves() const { return moves_; }

  // The reference is good until a chunk is read that is no neighbour of this one, or on another sheet.
  const Ground& ground(Sheet sheet, ChunkCoord chunk) {
    if (ground_ == nullptr || chunk != chunk_ || sheet != sheet_) turn_to(sheet, chunk);
    return *ground_;
  }
  // 0 if blocked.
  std::uint8_t cost(Sheet sheet, Point point) { return ground(sheet, chunk_of(point)).cost(spot_of(point)); }
  bool open(Sheet sheet, Point point) { return ground(sheet, chunk_of(point)).open(spot_of(point)); }

  // The cost of the cell that a step from a passable cell ends on; 0 if the step is not allowed.
  std::uint8_t cost_after(Sheet sheet, Point from, Step step) {
    const bool allowed = !step.diagonal() || allows_diagonal(moves_, open(sheet, {from.x + step.dx, from.y}),
                                                             open(sheet, {from.x, from.y + step.dy}));
    return allowed ? cost(sheet, moved(from, step)) : blocked;
  }
  // The cost of walking a row, column or diagonal; nothing if that is not allowed.
  std::optional<double> walk_cost(Sheet sheet, Point from, Point to);
  // The cost of taking a link between two cells; nothing if it is gone or off, or either cell is blocked.
  std::optional<double> link_cost(ProfileId profile, LinkId link, Cell from, Cell to);
  // Whether the line between two cell centres touches only passable cells that cost at most `dearest`.
  bool sees(Sheet sheet, Point from, Point to, std::uint8_t dearest = 255);

  // Good until the next call.
  Changes& changes_since(std::uint64_t version) {
    if (!changes_ || changes_->since() != version) changes_.emplace(*version_, version);
    return *changes_;
  }

 private:
  static constexpr int held_side = 8;
  struct Held {
    std::optional<PageKey> key;
    PagePtr page;
  };
  void turn_to(Sheet sheet, ChunkCoord chunk);

  const Version* version_;
  Moves moves_;
  int place_mask_;
  Sheet sheet_;
  ChunkCoord chunk_;
  const Ground* ground_ = nullptr;
  std::array<Held, held_side * held_side> held_;  // by the low bits of the page's coordinates
  std::optional<Changes> changes_;
};

}  // namespace overland::detail
