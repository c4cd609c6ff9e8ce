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

// So many nodes at once share each load of a fresh strip, and do not wait for each other.
constexpr std::size_t nodes_at_once = 8;

template <bool backward, std::size_t group>
HWY_INLINE std::size_t relax_group(const EntranceGraph& graph, std::size_t first, const std::uint32_t* ids,
                                   std::span<const std::uint16_t> fresh, Strip* strips, std::uint16_t* lowered) {
  std::array<bool, group> changed{};
  const std::size_t size = graph.size();
  const std::uint32_t* const matrix = graph.row(0);
  for (std::size_t lane = 0; lane < strip_width; lane += lanes) {
    hn::Vec<Tag> best[group];
    for (std::size_t node = 0; node < group; ++node)
      best[node] = hn::Load(Tag{}, strips[ids[first + node]].data() + lane);
    for (const std::size_t from : fresh) {
      const auto there = hn::Load(Tag{}, strips[ids[from]].data() + lane);
      for (std::size_t node = 0; node < group; ++node) {
        const std::uint32_t way = matrix[backward ? (first + node) * size + from : from * size + first + node];
        best[node] = hn::Min(best[node], hn::Add(there, hn::Set(Tag{}, way)));
      }
    }
    for (std::size_t node = 0; node < group; ++node) {
      std::uint32_t* const strip = strips[ids[first + node]].data() + lane;
      changed[node] |= !hn::AllTrue(Tag{}, hn::Eq(best[node], hn::Load(Tag{}, strip)));
      hn::Store(best[node], Tag{}, strip);
    }
  }
  std::size_t count = 0;
  for (std::size_t node = 0; node < group; ++node) {
    lowered[count] = static_cast<std::uint16_t>(first + node);
    count += changed[node] ? 1 : 0;
  }
  return count;
}

template <bool backward>
std::size_t relax_all(const EntranceGraph& graph, const std::uint32_t* ids, std::span<const std::uint16_t> fresh,
                      Strip* strips, std::uint16_t* lowered) {
  std::size_t count = 0;
  std::size_t node = 0;
  for (; node + nodes_at_once <= graph.size(); node += nodes_at_once)
    count += relax_group<backward, nodes_at_once>(graph, node, ids, fresh, strips, lowered + count);
  for (; node < graph.size(); ++node)
    count += relax_group<backward, 1>(graph, node, ids, fresh, strips, lowered + count);
  return count;
}

std::size_t relax_strips(const EntranceGraph& graph, bool backward, const std::uint32_t* ids,
                         std::span<const std::uint16_t> fresh, Strip* strips, std::uint16_t* lowered) {
  return (backward ? relax_all<true> : relax_all<false>)(graph, ids, fresh, strips, lowered);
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
