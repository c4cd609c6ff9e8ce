// The links of a version, with what commits need to know of them.
#pragma once
#include <compare>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "chunks/grid/geometry.hpp"
#include "runtime/version/link_table.hpp"

namespace overland::detail {

// Added links are numbered from here, so that a save's handles stay good on a world that has gained baked ones.
inline constexpr std::uint64_t first_added_link = 1'000'000'001;

LinkTable baked_links(std::span<const Link> links);

// A value that is cheap to copy.
class LinkState {
 public:
  [[nodiscard]] const std::shared_ptr<const LinkTable>& table() const { return table_; }
  // The number of the version that last changed the table.
  [[nodiscard]] std::uint64_t stamp() const { return stamp_; }
  // It may say yes where a link used to end.
  [[nodiscard]] bool may_end_in(const Rect& chunk) const;

  void replace(LinkTable table, std::uint64_t stamp);

 private:
  struct End {
    std::int32_t layer = 0;
    ChunkCoord chunk;
    friend auto operator<=>(const End&, const End&) = default;
  };

  std::shared_ptr<const LinkTable> table_;
  std::shared_ptr<const std::vector<End>> ends_;  // in order
  std::uint64_t stamp_ = 0;
};

// A table being changed by one batch. Each call throws a Failure if it cannot be done.
class LinkChanges {
 public:
  explicit LinkChanges(LinkTable table) : table_(std::move(table)) {}

  // Handles must rise.
  void add(LinkId id, const Link& link);
  void enable(LinkId id, bool enabled);
  void remove(LinkId id);
  LinkTable finish() &&;

 private:
  Link& existing(LinkId id);

  LinkTable table_;
  std::set<LinkId> removed_;
};

}  // namespace overland::detail
