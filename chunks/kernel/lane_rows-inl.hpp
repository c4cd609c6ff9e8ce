// A chunk's row as vectors: loading, sliding by one cell, and transposing. Included once for each instruction set.
#if defined(OVERLAND_LANE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OVERLAND_LANE_ROWS_INL
#undef OVERLAND_LANE_ROWS_INL
#else
#define OVERLAND_LANE_ROWS_INL
#endif

#include <hwy/highway.h>

#include "chunks/grid/geometry.hpp"

HWY_BEFORE_NAMESPACE();
namespace overland::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A bit for each of up to 16 lanes.
template <class Tag>
HWY_INLINE std::uint32_t bits_of_mask(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  return bytes[0] | std::uint32_t{bytes[1]} << 8;
}

template <class Lane>
struct Row {
  using Tag = hn::CappedTag<Lane, chunk_side>;
  using Vector = hn::Vec<Tag>;
  static constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag{}));
  static constexpr int parts = chunk_side / lanes;

  // An implicit constructor would lack the target's attributes, which NEON's vectors need.
  HWY_INLINE Row() {}

  static HWY_INLINE Vector load(const Lane* grid, int y, int part) {
    return hn::Load(Tag{}, grid + y * chunk_side + part * lanes);
  }
  static HWY_INLINE void store(Vector vector, Lane* grid, int y, int part) {
    hn::Store(vector, Tag{}, grid + y * chunk_side + part * lanes);
  }
  static HWY_INLINE Row load(const Lane* grid, int y) {
    Row row;
    for (int part = 0; part < parts; ++part) row.vectors[part] = load(grid, y, part);
    return row;
  }

  // In each lane of a part, the value of the cell to its right or left. The ends wrap around.
  [[nodiscard]] HWY_INLINE Vector from_right(int part) const {
    return slide<true>(vectors[part], vectors[(part + 1) % parts]);
  }
  [[nodiscard]] HWY_INLINE Vector from_left(int part) const {
    return slide<false>(vectors[(part + parts - 1) % parts], vectors[part]);
  }

  Vector vectors[parts];

 private:
  // The lanes of `low` and then `high`, starting from the second lane or else from the last one of `low`.
  // Highway has no such operation across its 128-bit blocks.
  template <bool from_second>
  static HWY_INLINE Vector slide([[maybe_unused]] Vector low, [[maybe_unused]] Vector high) {
    [[maybe_unused]] constexpr int first = from_second ? 1 : lanes - 1;
#if HWY_TARGET == HWY_SCALAR
    return from_second ? high : low;
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    if constexpr (parts == 1) {
      const Vector order = hn::Iota(Tag{}, first);
      return Vector{_mm512_permutexvar_epi16(order.raw, low.raw)};
    } else {
      return Vector{_mm512_mask_alignr_epi32(low.raw, 0xFFFF, high.raw, low.raw, first)};
    }
#else
    constexpr int bytes = first * sizeof(Lane) % 16;
    if constexpr (sizeof(Vector) == 16) {
      return hn::CombineShiftRightBytes<bytes>(Tag{}, high, low);
    } else {
      const Vector middle = hn::ConcatLowerUpper(Tag{}, high, low);
      if constexpr (from_second) return hn::CombineShiftRightBytes<bytes>(Tag{}, middle, low);
      return hn::CombineShiftRightBytes<bytes>(Tag{}, high, middle);
    }
#endif
  }
};

#if HWY_TARGET == HWY_SCALAR

template <class Lane>
void transpose(const Lane* HWY_RESTRICT from, Lane* HWY_RESTRICT to) {
  for (int y = 0; y < chunk_side; ++y)
    for (int x = 0; x < chunk_side; ++x) to[x * chunk_side + y] = from[y * chunk_side + x];
}

#else

// A vector whose 128-bit blocks come from one column of blocks, a block's width of rows apart.
template <class Tag>
HWY_INLINE hn::Vec<Tag> gather_blocks(Tag tag, const hn::TFromD<Tag>* first) {
  if constexpr (hn::MaxLanes(Tag{}) * sizeof(*first) == 16) {
    return hn::Load(tag, first);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, gather_blocks(half, first + hn::MaxLanes(half) * chunk_side), gather_blocks(half, first));
  }
}

// Transposes each 128-bit square of `size` vectors, by shuffling them like a deck of cards.
template <int rounds_left, int size, class Tag>
HWY_INLINE void riffle(Tag tag, hn::Vec<Tag> (&vectors)[size]) {
  if constexpr (rounds_left > 0) {
    hn::Vec<Tag> next[size];
    for (int i = 0; i < size / 2; ++i) {
      next[2 * i] = hn::InterleaveLower(tag, vectors[i], vectors[i + size / 2]);
      next[2 * i + 1] = hn::InterleaveUpper(tag, vectors[i], vectors[i + size / 2]);
    }
    for (int i = 0; i < size; ++i) vectors[i] = next[i];
    riffle<rounds_left - 1>(tag, vectors);
  }
}

template <class Lane>
void transpose(const Lane* HWY_RESTRICT from, Lane* HWY_RESTRICT to) {
  using R = Row<Lane>;
  constexpr int block = 16 / sizeof(Lane);
  const typename R::Tag tag;
  for (int x = 0; x < chunk_side; x += block) {
    for (int part = 0; part < R::parts; ++part) {
      typename R::Vector vectors[block];
      for (int i = 0; i < block; ++i) vectors[i] = gather_blocks(tag, from + (part * R::lanes + i) * chunk_side + x);
      riffle<block == 8 ? 3 : 2>(tag, vectors);
      for (int i = 0; i < block; ++i) R::store(vectors[i], to, x + i, part);
    }
  }
}

#endif

}  // namespace overland::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
