// Many goals that last from query to query, such as all the items lying in a world.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include <overland/cell.hpp>
#include <overland/export.hpp>
#include <overland/result.hpp>

namespace overland {

namespace detail {
struct GoalNode;
class GoalSelection;
}  // namespace detail

/// Which items of a set count. A plain value.
struct GoalFilter {
  std::uint32_t tags = 0;         ///< An item must have all of these.
  std::uint32_t barred_tags = 0;  ///< And none of these.
  /// Optional, and slower than tags: it is asked of the items that pass them, many times over, on the thread that
  /// searches. It must not change its mind during a query.
  bool (*accept)(std::uint64_t item, void* context) = nullptr;
  void* context = nullptr;
  friend bool operator==(const GoalFilter&, const GoalFilter&) = default;
};

/// Items, each with a number of the caller's, a cell and tags. A change takes time that grows with the logarithm of
/// their count, and a copy none. It belongs to no world. One thread at a time may change it; otherwise any number may
/// read it.
class OVERLAND_API GoalSet {
 public:
  /// Adds an item, or gives it another cell and tags.
  Status add(std::uint64_t item, Cell cell, std::uint32_t tags = 0);
  /// It is an error if there is no such item.
  Status remove(std::uint64_t item);
  void clear() { *this = {}; }

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::optional<Cell> cell_of(std::uint64_t item) const;
  /// The item nearest to a cell in a straight line, on its layer. For the last point of a path, that is the one found.
  [[nodiscard]] std::optional<std::uint64_t> item_near(Cell cell, const GoalFilter& filter = {}) const;

  /// Whether one is an unchanged copy of the other.
  [[nodiscard]] bool is_copy_of(const GoalSet& other) const { return by_place_ == other.by_place_; }

 private:
  friend class detail::GoalSelection;
  std::shared_ptr<const detail::GoalNode> by_place_;
  std::shared_ptr<const detail::GoalNode> by_item_;
};

}  // namespace overland
