// The kinds that characters stand for, in maps with one character for each cell.
#pragma once
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "tools/import/legend.hpp"
#include "tools/import/refusal.hpp"

namespace overland::tools {

class Alphabet {
 public:
  // Moving AI's letters in either case, and the legend over them.
  static Alphabet moving_ai(const Legend& legend);
  // The same, with `#` and `X` for walls and digits for their kinds.
  static Alphabet text_grid(const Legend& legend);
  // Names and costs for the kinds of Moving AI's letters.
  static std::vector<KindInfo> kinds();

  [[nodiscard]] std::optional<Kind> find(std::string_view character) const;
  // Refuses a line of another length than the row, or with a character that stands for nothing.
  void decode(std::string_view line, std::span<Kind> row, const Place& place) const;

 private:
  static constexpr std::uint16_t no_kind = 0x100;

  Alphabet(Legend legend, bool digits_and_walls);

  std::array<std::uint16_t, 256> by_byte_{};
  Legend legend_;
};

}  // namespace overland::tools
