// The vector loops that measure a cluster from sixteen sources at once.
#include "hpa/graph/strips.hpp"

#include "chunks/base/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hpa/graph/strips.cpp"
#include <hwy/foreach_target.h>

#include "chunks/kernel/lane_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace overland::detail::HWY_NAMESPACE {

using Tag = hn::CappedTag<std::uint32_t, strip_width>;
constexpr std::size_t lanes = hn::MaxLanes(Tag{});

std::size_t relax_strips(const EntranceGraph& graph, bool backward, const std::uint32_t* ids,
                         std::span<const std::uint16_t> fresh, Strip* strips, std::uint16_t* lowered) {
  std::size_t count = 0;
  const std::size_t stride = backward ? 1 : graph.size();
  for (std::size_t node = 0; node < graph.size(); ++node) {
    const std::uint32_t* ways = backward ? graph.row(node) : graph.row(0) + node;
    std::uint32_t* strip = strips[ids[node]].data();
    bool changed = false;
    for (std::size_t lane = 0; lane < strip_width; lane += lanes) {
      const auto old = hn::Load(Tag{}, strip + lane);
      auto best = old;
      for (const std::uint16_t from : fresh)
        best = hn::Min(best,
                       hn::Add(hn::Load(Tag{}, strips[ids[from]].data() + lane), hn::Set(Tag{}, ways[from * stride])));
      hn::Store(best, Tag{}, strip + lane);
      changed |= !hn::AllTrue(Tag{}, hn::Eq(best, old));
    }
    lowered[count] = static_cast<std::uint16_t>(node);
    count += changed ? 1 : 0;
  }
  return count;
}

void mark_passages(std::span<const Via> vias, const Strip* strips, const Strip& limits, Strip& bits) {
  for (std::size_t lane = 0; lane < strip_width; lane += lanes) {
    const auto limit = hn::Load(Tag{}, limits.data() + lane);
    auto marked = hn::Zero(Tag{});
    for (const Via& via : vias) {
      const auto total = hn::Add(hn::Load(Tag{}, strips[via.id].data() + lane), hn::Set(Tag{}, via.cost));
      marked = hn::Or(marked, hn::IfThenZeroElse(hn::Gt(total, limit), hn::Set(Tag{}, via.bits)));
    }
    hn::Store(marked, Tag{}, bits.data() + lane);
  }
}

}  // namespace overland::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overland::detail {

HWY_EXPORT(relax_strips);
HWY_EXPORT(mark_passages);

std::size_t relax_strips(const EntranceGraph& graph, bool backward, const std::uint32_t* ids,
                         std::span<const std::uint16_t> fresh, Strip* strips, std::uint16_t* lowered) {
  return HWY_DYNAMIC_DISPATCH(relax_strips)(graph, backward, ids, fresh, strips, lowered);
}

void mark_passages(std::span<const Via> vias, const Strip* strips, const Strip& limits, Strip& bits) {
  HWY_DYNAMIC_DISPATCH(mark_passages)(vias, strips, limits, bits);
}

}  // namespace overland::detail
#endif
