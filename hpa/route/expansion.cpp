// One step of the abstract search, in vectors: a square takes what its neighbours offer and passes it on.
#include "hpa/route/expansion.hpp"

#include <bit>

#include "chunks/base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hpa/route/expansion.cpp"
#include <hwy/foreach_target.h>

#include "chunks/kernel/lane_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace overland::detail::HWY_NAMESPACE {

template <class Cost>
class Expander {
  using Tag = hn::CappedTag<Cost, matrix_padding>;
  using Vector = hn::Vec<Tag>;
  static constexpr std::size_t lanes = hn::MaxLanes(Tag{});

 public:
  static void expand(const Expansion<Cost>& square, Expanded<Cost>& result) {
    std::uint32_t entries[2 * matrix_node_limit];
    result.entries = take_offers(square, entries);
    const std::size_t count = square.graph->size();
    const Vector none = hn::Set(Tag{}, unreached<Cost>);
    Vector keys[4] = {none, none, none, none};
    for (std::size_t first = 0; first < count; first += lanes) {
      const Vector old = hn::LoadU(Tag{}, square.leaving + first);
      const std::uint32_t* columns = square.graph->matrix.data() + first;
      Vector best = old;
      for (std::size_t i = 0; i < result.entries; ++i)
        best = hn::Min(best,
                       hn::Add(hn::Set(Tag{}, square.entering[entries[i]]), load_ways(columns + entries[i] * count)));
      hn::StoreU(best, Tag{}, square.leaving + first);

      Vector key = hn::IfThenElse(hn::Eq(best, old), none, hn::Add(best, hn::LoadU(Tag{}, square.estimates + first)));
      for (int side = 0; side < 4; ++side) {
        const auto here = before_side(square, first, side + 1);
        keys[side] = hn::Min(keys[side], hn::IfThenElse(here, key, none));
        key = hn::IfThenElse(here, none, key);
      }
    }
    for (int side = 0; side < 4; ++side) result.keys[side] = hn::GetLane(hn::MinOfLanes(Tag{}, keys[side]));
  }

 private:
  static HWY_INLINE hn::Mask<Tag> before_side(const Expansion<Cost>& square, std::size_t first, int side) {
    const Vector nodes = hn::Add(hn::Iota(Tag{}, 0), hn::Set(Tag{}, first));
    return hn::Lt(nodes, hn::Set(Tag{}, square.graph->side_starts[side]));
  }

  static HWY_INLINE Vector load_ways(const std::uint32_t* ways) {
    if constexpr (sizeof(Cost) == 4) {
      return hn::LoadU(Tag{}, ways);
    } else {
      const Vector wide = hn::PromoteTo(Tag{}, hn::LoadU(hn::Rebind<std::uint32_t, Tag>{}, ways));
      return hn::IfThenElse(hn::Lt(wide, hn::Set(Tag{}, no_way)), wide, hn::Set(Tag{}, unreached<Cost>));
    }
  }

  // Lists the entrances for which a neighbour knows a better way, and returns how many.
  static HWY_INLINE std::size_t take_offers(const Expansion<Cost>& square, std::uint32_t* entries) {
    std::size_t taken = 0;
    for (const std::uint32_t node : square.entered) entries[taken++] = node;
    for (std::size_t first = 0; first < square.graph->side_starts[4]; first += lanes) {
      Vector offer = hn::Set(Tag{}, unreached<Cost>);
      for (int side = 3; side >= 0; --side)
        offer =
            hn::IfThenElse(before_side(square, first, side + 1), hn::LoadU(Tag{}, square.offers[side] + first), offer);
      const Vector old = hn::LoadU(Tag{}, square.leaving + first);
      const auto better = hn::Lt(offer, old);
      hn::StoreU(hn::Min(offer, old), Tag{}, square.leaving + first);
      hn::StoreU(hn::IfThenElse(better, offer, hn::LoadU(Tag{}, square.entering + first)), Tag{},
                 square.entering + first);
      for (std::uint32_t bits = bits_of_mask(Tag{}, better); bits != 0; bits &= bits - 1)
        entries[taken++] = static_cast<std::uint32_t>(first) + std::countr_zero(bits);
    }
    return taken;
  }
};

void expand_narrow(const Expansion<std::uint32_t>& square, Expanded<std::uint32_t>& result) {
  Expander<std::uint32_t>::expand(square, result);
}
void expand_wide(const Expansion<std::uint64_t>& square, Expanded<std::uint64_t>& result) {
  Expander<std::uint64_t>::expand(square, result);
}

}  // namespace overland::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overland::detail {

HWY_EXPORT(expand_narrow);
HWY_EXPORT(expand_wide);

void expand_square(const Expansion<std::uint32_t>& square, Expanded<std::uint32_t>& result) {
  HWY_DYNAMIC_DISPATCH(expand_narrow)(square, result);
}
void expand_square(const Expansion<std::uint64_t>& square, Expanded<std::uint64_t>& result) {
  HWY_DYNAMIC_DISPATCH(expand_wide)(square, result);
}

}  // namespace overland::detail
#endif
