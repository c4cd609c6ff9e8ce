// Where the commits since some version have changed costs.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "runtime/version/version.hpp"

namespace overland::detail {

// It goes by a list of chunks if they are few, and otherwise by the stamps of pages. It reads no page.
class Changes {
 public:
  Changes(const Version& now, std::uint64_t since);

  [[nodiscard]] std::uint64_t since() const { return since_; }
  // Whether a cell on or next to the line between two cells may cost something else now.
  bool near_line(Sheet sheet, Point from, Point to);
  // Whether a cell of a small rectangle on the sheet's layer may.
  bool in(Sheet sheet, const Rect& rect);
  // A quick test for an area of any size. False says nothing.
  [[nodiscard]] bool known_to_miss(const Rect& rect) const;

 private:
  const Version* now_;
  std::uint64_t since_;
  std::array<Rect, 16> chunks_;
  std::size_t count_ = 0;
  bool listed_ = false;
  std::optional<PageKey> last_unchanged_;
};

}  // namespace overland::detail
