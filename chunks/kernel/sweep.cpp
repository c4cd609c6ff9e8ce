// Exact distances inside one chunk, by the vector kernel.
#include "chunks/kernel/sweep.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "chunks/base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "chunks/kernel/sweep.cpp"
#include <hwy/foreach_target.h>

#include "chunks/kernel/lane_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace overland::detail::HWY_NAMESPACE {

template <class Lane>
class Kernel {
  using R = Row<Lane>;
  using Tag = typename R::Tag;
  using Vector = typename R::Vector;
  using Orientation = typename StepWeights<Lane>::Orientation;
  static constexpr Lane wall = sizeof(Lane) == 2 ? ChunkDistances::narrow_no_way : no_way;

 public:
  static void weigh(const Ground& ground, Moves moves, StepLengths lengths, StepWeights<Lane>& weights) {
    LaneGrid<Lane> costs;
    spread_costs(ground, costs.data());
    weigh_steps(costs.data(), moves, lengths, weights.orientations[0]);
    transpose(costs.data(), weights.turned.data());
    weigh_steps(weights.turned.data(), moves, lengths, weights.orientations[1]);
    if (!ground.closed.empty()) bar_steps(ground.closed[0], weights);
  }

  // Sweeps down and up, transposes, and sweeps again, until nothing changes. With no seeds it goes on from the
  // distances as they stand.
  static void solve(StepWeights<Lane>& weights, std::span<const Seed> seeds, Lane* distances) {
    Lane* const grids[2] = {distances, weights.turned.data()};
    // Seeds along a column spread soonest if that column is a row.
    int turned = seeds.size() > 1 && seeds.front().spot.x == seeds.back().spot.x ? 1 : 0;
    if (!seeds.empty()) plant(seeds, turned != 0, grids[turned]);
    while (sweep(weights.orientations[turned], grids[turned]) ||
           !settled_along_rows(weights.orientations[turned], grids[turned])) {
      transpose(grids[turned], grids[turned ^ 1]);
      turned ^= 1;
    }
    if (turned != 0) transpose(grids[1], grids[0]);
  }

  // Whether a distance that was reached is `limit` or more.
  static bool reaches(const Lane* distances, Lane limit) {
    Vector top = hn::Zero(Tag{});
    for (int y = 0; y < chunk_side; ++y)
      for (int part = 0; part < R::parts; ++part)  // adding one wraps the walls to zero
        top = hn::Max(top, hn::Add(R::load(distances, y, part), hn::Set(Tag{}, 1)));
    return any(hn::SaturatedSub(top, hn::Set(Tag{}, limit)));
  }

 private:
  static HWY_INLINE Vector plus(Vector a, Vector b) {
    if constexpr (sizeof(Lane) == 2) {
      return hn::SaturatedAdd(a, b);
    } else {
      return hn::Add(a, b);
    }
  }
  static HWY_INLINE bool any(Vector bits) { return !hn::AllTrue(Tag{}, hn::Eq(bits, hn::Zero(Tag{}))); }

  static void spread_costs(const Ground& ground, Lane* HWY_RESTRICT costs) {
    if (!ground.costs.empty()) {
      const hn::Rebind<std::uint8_t, Tag> bytes;
      const std::uint8_t* from = ground.costs.data();
      for (int at = 0; at < chunk_cells; at += R::lanes)
        hn::Store(hn::PromoteTo(Tag{}, hn::LoadU(bytes, from + at)), Tag{}, costs + at);
      return;
    }
    const Vector cost = hn::Set(Tag{}, ground.range.least);
    for (int y = 0; y < chunk_side; ++y)
      for (int part = 0; part < R::parts; ++part)
        R::store(hn::IfThenElseZero(mask_of(ground.rows[y], part), cost), costs, y, part);
  }

  static HWY_INLINE hn::Mask<Tag> mask_of(std::uint32_t row, int part) {
    const std::uint64_t bits = row >> (part * R::lanes);
    std::uint8_t bytes[sizeof(bits)];
    std::memcpy(bytes, &bits, sizeof(bits));
    return hn::LoadMaskBits(Tag{}, bytes);
  }

  static void bar(const BitGrid& cells, int shift, LaneGrid<Lane>& weights) {
    for (int y = 0; y < chunk_side; ++y) {
      for (int part = 0; cells[y] != 0 && part < R::parts; ++part) {
        const Vector old = R::load(weights.data(), y, part);
        R::store(hn::IfThenElse(mask_of(cells[y] >> shift, part), hn::Set(Tag{}, wall), old), weights.data(), y, part);
      }
    }
  }

  static void bar_steps(const ClosedEdges& closed, StepWeights<Lane>& weights) {
    const auto barred = [&closed](Step step) -> const BitGrid& { return closed.barred[number(step)]; };
    auto& [upright, turned] = weights.orientations;
    bar(barred({1, 0}), 0, upright.along);
    bar(barred({0, 1}), 0, upright.straight);
    bar(barred({1, 1}), 0, upright.falling);
    bar(barred({-1, 1}), 1, upright.rising);
    bar(transposed(barred({0, 1})), 0, turned.along);
    bar(transposed(barred({1, 0})), 0, turned.straight);
    bar(transposed(barred({1, 1})), 0, turned.falling);
    bar(transposed(barred({1, -1})), 1, turned.rising);
  }

  // The vector forms of StepLengths::of.
  static HWY_INLINE Vector straight_weight(StepLengths lengths, Vector a, Vector b, Vector walls) {
    return hn::Or(hn::Mul(hn::Add(a, b), hn::Set(Tag{}, static_cast<Lane>(lengths.straight / 2))), walls);
  }
  static HWY_INLINE Vector diagonal_weight(StepLengths lengths, Vector a, Vector b, Vector walls) {
    const Vector doubled = hn::Mul(hn::Add(a, b), hn::Set(Tag{}, static_cast<Lane>(lengths.diagonal)));
    return hn::Or(hn::ShiftRight<1>(hn::Add(doubled, hn::Set(Tag{}, 1))), walls);
  }
  static HWY_INLINE Vector walls_of(Vector costs) {
    return hn::IfThenElseZero(hn::Eq(costs, hn::Zero(Tag{})), hn::Set(Tag{}, wall));
  }

  static void weigh_steps(const Lane* HWY_RESTRICT costs, Moves moves, StepLengths lengths, Orientation& weights) {
    // The vector form of allows_diagonal: a mask for "one blocked side bars it", and one for "it is always barred".
    const Vector one_bars = hn::Set(Tag{}, allows_diagonal(moves, true, false) ? 0 : wall);
    const Vector barred = hn::Set(Tag{}, allows_diagonal(moves, true, true) ? 0 : wall);
    for (int part = 0; part < R::parts; ++part) {
      const auto is_last = hn::Eq(hn::Iota(Tag{}, part * R::lanes), hn::Set(Tag{}, chunk_last));
      Vector upper = hn::Zero(Tag{});
      Vector upper_right = upper;
      Vector upper_walls = upper;
      Vector upper_right_walls = upper;
      for (int y = 0; y < chunk_side; ++y) {
        const Vector lower = R::load(costs, y, part);
        const Vector lower_right = hn::IfThenZeroElse(is_last, R::load(costs, y).from_right(part));
        const Vector lower_walls = walls_of(lower);
        const Vector lower_right_walls = walls_of(lower_right);
        R::store(straight_weight(lengths, lower, lower_right, hn::Or(lower_walls, lower_right_walls)),
                 weights.along.data(), y, part);
        if (y > 0) {
          const Vector falling_ends = hn::Or(upper_walls, lower_right_walls);
          const Vector rising_ends = hn::Or(upper_right_walls, lower_walls);
          const Vector both = hn::OrAnd(barred, one_bars, hn::Or(falling_ends, rising_ends));
          const Vector falling_walls = hn::OrAnd(hn::Or(both, falling_ends), upper_right_walls, lower_walls);
          const Vector rising_walls = hn::OrAnd(hn::Or(both, rising_ends), upper_walls, lower_right_walls);
          R::store(straight_weight(lengths, upper, lower, hn::Or(upper_walls, lower_walls)), weights.straight.data(),
                   y - 1, part);
          R::store(diagonal_weight(lengths, upper, lower_right, falling_walls), weights.falling.data(), y - 1, part);
          R::store(diagonal_weight(lengths, upper_right, lower, rising_walls), weights.rising.data(), y - 1, part);
        }
        upper = lower;
        upper_right = lower_right;
        upper_walls = lower_walls;
        upper_right_walls = lower_right_walls;
      }
    }
  }

  static void plant(std::span<const Seed> seeds, bool turned, Lane* distances) {
    for (int at = 0; at < chunk_cells; at += R::lanes) hn::Store(hn::Set(Tag{}, wall), Tag{}, distances + at);
    for (const Seed& seed : seeds) {
      Lane& distance = distances[(turned ? Spot{seed.spot.y, seed.spot.x} : seed.spot).index()];
      distance = std::min(distance, static_cast<Lane>(seed.ticks));
    }
  }

  // Relaxes row `y` from `last`, the row before it, and makes it the last. `gap` is the upper of the two rows.
  static HWY_INLINE void relax_row(R& last, Lane* distances, int y, int gap, const Lane* straight,
                                   const Lane* rightward, const Lane* leftward, Vector& changed) {
    R going_right;
    for (int part = 0; part < R::parts; ++part)
      going_right.vectors[part] = plus(last.vectors[part], R::load(rightward, gap, part));
    R next;
    for (int part = 0; part < R::parts; ++part) {
      const Vector old = R::load(distances, y, part);
      const Vector ahead = hn::Min(old, plus(last.vectors[part], R::load(straight, gap, part)));
      const Vector going_left = plus(last.from_right(part), R::load(leftward, gap, part));
      next.vectors[part] = hn::Min(hn::Min(ahead, going_left), going_right.from_left(part));
      changed = hn::Or(changed, hn::Xor(old, next.vectors[part]));
      R::store(next.vectors[part], distances, y, part);
    }
    last = next;
  }

  // Each row waits for the one before, so the downward and upward passes run side by side. Returns whether
  // anything changed.
  static bool sweep(const Orientation& weights, Lane* distances) {
    Vector changed = hn::Zero(Tag{});
    R down = R::load(distances, 0);
    R up = R::load(distances, chunk_last);
    const Lane* straight = weights.straight.data();
    for (int y = 1; y < chunk_side; ++y) {
      relax_row(down, distances, y, y - 1, straight, weights.falling.data(), weights.rising.data(), changed);
      const int high = chunk_last - y;
      relax_row(up, distances, high, high, straight, weights.rising.data(), weights.falling.data(), changed);
    }
    return any(changed);
  }

  // A sweep that changes nothing has checked every step but those along a row.
  static bool settled_along_rows(const Orientation& weights, const Lane* distances) {
    Vector unsettled = hn::Zero(Tag{});
    for (int y = 0; y < chunk_side; ++y) {
      const R row = R::load(distances, y);
      for (int part = 0; part < R::parts; ++part) {
        const Vector right = row.from_right(part);
        const Vector far = hn::Max(row.vectors[part], right);
        const Vector bound = plus(hn::Min(row.vectors[part], right), R::load(weights.along.data(), y, part));
        unsettled = hn::Or(unsettled, hn::Xor(far, hn::Min(far, bound)));
      }
    }
    return !any(unsettled);
  }
};

void weigh_narrow(const Ground& ground, Moves moves, StepLengths lengths, StepWeights<std::uint16_t>& weights) {
  Kernel<std::uint16_t>::weigh(ground, moves, lengths, weights);
}
void weigh_wide(const Ground& ground, Moves moves, StepLengths lengths, StepWeights<std::uint32_t>& weights) {
  Kernel<std::uint32_t>::weigh(ground, moves, lengths, weights);
}
// Returns whether every distance stayed under the limit.
bool sweep_narrow(StepWeights<std::uint16_t>& weights, std::span<const Seed> seeds, std::uint16_t limit,
                  std::uint16_t* distances) {
  Kernel<std::uint16_t>::solve(weights, seeds, distances);
  return !Kernel<std::uint16_t>::reaches(distances, limit);
}
void sweep_wide(StepWeights<std::uint32_t>& weights, std::span<const Seed> seeds, std::uint32_t* distances) {
  Kernel<std::uint32_t>::solve(weights, seeds, distances);
}

}  // namespace overland::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overland::detail {

HWY_EXPORT(weigh_narrow);
HWY_EXPORT(weigh_wide);
HWY_EXPORT(sweep_narrow);
HWY_EXPORT(sweep_wide);

void Sweeper::load(const Ground& ground, Moves moves, std::optional<ArcFilter> links, StepLengths lengths) {
  lengths_ = lengths;
  ground_ = &ground;
  moves_ = moves;
  narrow_ready_ = wide_ready_ = false;
  links_.clear();
  if (!links || !ground.has_inner_links) return;
  for (const Arc& arc : ground.arcs)
    if (arc.inner && links->spreads_out(arc)) links_.push_back(&arc);
}

template <class Lane>
std::optional<bool> Sweeper::take_links(LaneGrid<Lane>& distances, std::uint32_t unreached, std::uint32_t limit) const {
  bool lowered = false;
  for (const Arc* link : links_) {
    if (distances[link->near] >= unreached) continue;
    const std::uint32_t ticks = distances[link->near] + link->length(lengths_);
    Lane& known = distances[spot_of(link->far).index()];
    if (known < unreached && known <= ticks) continue;
    if (ticks >= limit) return std::nullopt;
    known = static_cast<Lane>(ticks);
    lowered = true;
  }
  return lowered;
}

void Sweeper::solve(std::span<const Seed> seeds, ChunkDistances& distances) {
  assert(!seeds.empty());
  // Once 16 bits have proved too few for this ground, they are not tried again.
  distances.is_wide = wide_ready_ || !lengths_.are_ticks() || !solve_narrow(seeds, distances);
  if (!distances.is_wide) return;
  if (!std::exchange(wide_ready_, true)) HWY_DYNAMIC_DISPATCH(weigh_wide)(*ground_, moves_, lengths_, wide_);
  do {
    HWY_DYNAMIC_DISPATCH(sweep_wide)(wide_, std::exchange(seeds, {}), distances.wide.data());
  } while (take_links(distances.wide, no_way, no_way).value_or(false));
}

bool Sweeper::solve_narrow(std::span<const Seed> seeds, ChunkDistances& distances) {
  // A sum can saturate only from a distance within one step of the top.
  const auto limit =
      static_cast<std::uint16_t>(ChunkDistances::narrow_no_way - step_ticks(true, 2 * ground_->range.most));
  if (std::ranges::any_of(seeds, [limit](const Seed& seed) { return seed.ticks >= limit; })) return false;
  if (!std::exchange(narrow_ready_, true)) HWY_DYNAMIC_DISPATCH(weigh_narrow)(*ground_, moves_, lengths_, narrow_);
  while (HWY_DYNAMIC_DISPATCH(sweep_narrow)(narrow_, std::exchange(seeds, {}), limit, distances.narrow.data())) {
    const std::optional<bool> lowered = take_links(distances.narrow, ChunkDistances::narrow_no_way, limit);
    if (lowered != true) return lowered.has_value();
  }
  return false;
}

}  // namespace overland::detail
#endif
