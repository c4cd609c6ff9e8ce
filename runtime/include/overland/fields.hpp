// Distance, flow and influence fields: one search that serves every cell.
#pragma once
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include <overland/export.hpp>
#include <overland/pathfinder.hpp>

namespace overland {

namespace detail {
class FieldState;
}

/// No field reaches beyond this cost.
inline constexpr double field_cost_limit = 40'000'000;

/// A goal of a field. One that is blocked counts only once it is opened. A plain value.
struct FieldSource {
  Cell cell{};
  double cost = 0;  ///< The field's value there, from 0 to `field_cost_limit`. A dearer goal draws from less far.
};

/// What a field covers. A plain value.
struct FieldOptions {
  Walker walker{};
  /// Cells that cost more than this are not reached, and the search stops there.
  double range = std::numeric_limits<double>::infinity();
  /// Measures the way from the sources instead of the way to them. Only one-way links make that differ.
  bool outward = false;
  /// Bytes that the field may hold. It keeps about 1 byte for each cell that it has reached, and 6 more for as many
  /// as fit. A call that needs more fails with `over_budget`.
  std::size_t memory_limit = std::size_t{64} << 20;
};

/// A field at one cell. A plain value.
struct Flow {
  bool reached = false;  ///< False if the cell is blocked, cut off or out of range.
  double cost = 0;       ///< The least cost between the cell and a source, with each step rounded to a twelfth.
  Cell next{};           ///< One step or link nearer to that source. At the source, or if not reached, the cell itself.
  LinkId link = LinkId::none;  ///< The link that leads to `next`, if it is not a step.
  std::uint64_t tag = 0;       ///< That link's tag.
};

/// Counts of a field's work and memory. A plain value.
struct FieldStats {
  std::size_t chunks = 0;    ///< Chunks that it has touched.
  std::uint64_t sweeps = 0;  ///< Times that it has solved a chunk.
  std::size_t bytes = 0;
};

/// The cost of the way between every cell and the nearest source, and the direction of that way. It is built chunk by
/// chunk, only as far as it is read. Each call sees the newest version of the world, and after a commit solves again
/// only the chunks whose values change. One thread at a time, counting the update of a crowd that follows it.
class OVERLAND_API Field {
 public:
  /// Copies the sources, and searches nothing yet. The field keeps what it needs of the world alive.
  static Result<Field> create(const World& world, std::span<const FieldSource> sources,
                              const FieldOptions& options = {});
  /// The same with an overlay's zones.
  static Result<Field> create(const Overlay& overlay, std::span<const FieldSource> sources,
                              const FieldOptions& options = {});
  Field(Field&& other) noexcept;
  Field& operator=(Field&& other) noexcept;
  ~Field();

  /// Replaces the sources, as when a goal moves. Only the values that follow from those that differ are solved again.
  Status set_sources(std::span<const FieldSource> sources);
  /// Reads one cell, building as far as that needs.
  Result<Flow> at(Cell cell);
  /// Fills the caller's buffer with the costs of a rectangle, row by row. A cell that is not reached reads as infinity.
  Status read_costs(const Rect& rect, std::span<float> costs);
  /// Builds ahead within a budget, so that later reads are quick. Returns whether the field is complete.
  Result<bool> build(const Budget& budget = {});
  /// The counts as they stand.
  [[nodiscard]] FieldStats stats() const;

 private:
  friend struct detail::Access;
  explicit Field(std::shared_ptr<detail::FieldState> state);
  std::shared_ptr<detail::FieldState> state_;
};

/// Something felt nearby, such as a threat. A plain value.
struct Influence {
  Cell cell{};
  double strength = 1;  ///< At its own cell. It may be negative.
  double range = 16;    ///< The cost of the way at which it has fallen, evenly, to nothing.
};

/// Fills the caller's buffer with the sum of the influences on each cell of a rectangle, row by row. Influence spreads
/// as the walker would: around walls and through links. Any thread.
OVERLAND_API Status read_influence(const Snapshot& snapshot, std::span<const Influence> sources, const Rect& rect,
                                   std::span<float> values, const Walker& walker = {});

}  // namespace overland
