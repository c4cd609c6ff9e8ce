// The scans of Jump Point Search, for all the lines of a chunk at once.
#include "hpa/cells/line_scans.hpp"

#include "chunks/base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hpa/cells/line_scans.cpp"
#include <hwy/foreach_target.h>

#include "chunks/kernel/lane_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace overland::detail::HWY_NAMESPACE {

using Tag = Row<std::uint32_t>::Tag;
using Vector = hn::Vec<Tag>;
constexpr int lanes = Row<std::uint32_t>::lanes;

// A single bit that moves up along the first table and down along the second, with room for any diagonal around it.
constexpr auto diagonal_bits = [] {
  std::array<std::array<std::uint32_t, 3 * chunk_side>, 2> tables{};
  for (int i = 0; i < chunk_side; ++i) tables[0][chunk_side + i] = tables[1][chunk_side + chunk_last - i] = 1U << i;
  return tables;
}();

HWY_INLINE const std::uint32_t* bits_of(Diagonal diagonal) {
  return diagonal.slope > 0 ? &diagonal_bits[0][chunk_side + diagonal.first]
                            : &diagonal_bits[1][chunk_side + chunk_last - diagonal.first];
}

// Where a wall beside the line ends, given what lies beside it one cell back.
HWY_INLINE Vector turns(Vector beside, Vector behind, bool ascending) {
  const Vector back = ascending ? hn::Or(hn::ShiftLeft<1>(beside), hn::ShiftRight<chunk_last>(behind))
                                : hn::Or(hn::ShiftRight<1>(beside), hn::ShiftLeft<chunk_last>(behind));
  return hn::AndNot(back, beside);
}

// Classifies the lines from `first` on, by the nearest of their stops within `ahead`.
HWY_INLINE void add_ends(ScanEnds& ends, const Lines& lines, const BitGrid& stops, int first, Vector behind_before,
                         Vector behind_after, Vector ahead, bool ascending) {
  const Vector open = hn::LoadU(Tag{}, &lines[first + 1]);
  const Vector walls = hn::AndNot(open, ahead);
  const Vector turning_points = hn::Or(turns(hn::LoadU(Tag{}, &lines[first]), behind_before, ascending),
                                       turns(hn::LoadU(Tag{}, &lines[first + 2]), behind_after, ascending));
  const Vector corners = hn::And(hn::And(ahead, open), hn::Or(turning_points, hn::LoadU(Tag{}, &stops[first])));
  // The two share no bit. The greater has the highest one, and less one, a number gains every bit below its lowest.
  const Vector zero = hn::Zero(Tag{});
  const auto turning =
      ascending ? hn::Not(hn::Eq(hn::And(corners, hn::Sub(walls, hn::Set(Tag{}, 1))), zero)) : hn::Gt(corners, walls);
  ends.turning |= bits_of_mask(Tag{}, turning) << first;
  ends.leaving |= bits_of_mask(Tag{}, hn::Eq(hn::Or(walls, corners), zero)) << first;
}

std::uint32_t walkable_lines(const Lines& lines, Diagonal diagonal, bool to_higher_lines) {
  const bool to_higher_cells = to_higher_lines == (diagonal.slope > 0);
  std::uint32_t walkable = 0;
  for (int first = 0; first < chunk_side; first += lanes) {
    const Vector here = hn::LoadU(Tag{}, &lines[first + 1]);
    const Vector before = hn::LoadU(Tag{}, &lines[first + (to_higher_lines ? 0 : 2)]);
    const Vector beside = to_higher_cells ? hn::ShiftLeft<1>(here) : hn::ShiftRight<1>(here);
    const Vector legal = hn::And(hn::And(here, before), hn::And(beside, hn::LoadU(Tag{}, bits_of(diagonal) + first)));
    walkable |= bits_of_mask(Tag{}, hn::Not(hn::Eq(legal, hn::Zero(Tag{})))) << first;
  }
  return walkable;
}

ScanEnds scan_from(const Lines& lines, const BitGrid& stops, Diagonal diagonal, bool ascending) {
  ScanEnds ends;
  for (int first = 0; first < chunk_side; first += lanes) {
    const Vector start = hn::LoadU(Tag{}, bits_of(diagonal) + first);
    const Vector lower = hn::Sub(start, hn::Set(Tag{}, 1));
    add_ends(ends, lines, stops, first, hn::Zero(Tag{}), hn::Zero(Tag{}),
             ascending ? hn::Not(hn::Or(lower, start)) : lower, ascending);
  }
  return ends;
}

ScanEnds scan_through(const Lines& lines, const BitGrid& stops, const Lines& behind, bool ascending) {
  ScanEnds ends;
  for (int first = 0; first < chunk_side; first += lanes) {
    add_ends(ends, lines, stops, first, hn::LoadU(Tag{}, &behind[first]), hn::LoadU(Tag{}, &behind[first + 2]),
             hn::Set(Tag{}, ~std::uint32_t{0}), ascending);
  }
  return ends;
}

}  // namespace overland::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overland::detail {

HWY_EXPORT(walkable_lines);
HWY_EXPORT(scan_from);
HWY_EXPORT(scan_through);

std::uint32_t walkable_lines(const Lines& lines, Diagonal diagonal, bool to_higher_lines) {
  return HWY_DYNAMIC_DISPATCH(walkable_lines)(lines, diagonal, to_higher_lines);
}
ScanEnds scan_from(const Lines& lines, const BitGrid& stops, Diagonal diagonal, bool ascending) {
  return HWY_DYNAMIC_DISPATCH(scan_from)(lines, stops, diagonal, ascending);
}
ScanEnds scan_through(const Lines& lines, const BitGrid& stops, const Lines& behind, bool ascending) {
  return HWY_DYNAMIC_DISPATCH(scan_through)(lines, stops, behind, ascending);
}

}  // namespace overland::detail
#endif
