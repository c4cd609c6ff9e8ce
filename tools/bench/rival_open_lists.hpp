// The open lists that the library's bucket queue is measured against.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace overland::tools {

struct OpenEntry {
  std::uint64_t key = 0;
  std::uint32_t node = 0;
};

// A binary heap that knows where each node is, so that pushing one again lowers its key.
class IndexedHeap {
 public:
  void reset(std::uint64_t /*step*/) {
    for (std::size_t place = 1; place < entries_.size(); ++place) places_[entries_[place].node] = 0;
    entries_.resize(1);
  }

  void push(std::uint64_t key, std::uint32_t node) {
    if (node >= places_.size()) places_.resize(std::size_t{node} * 2 + 1);
    const std::size_t place = places_[node] != 0 ? places_[node] : entries_.size();
    if (place == entries_.size()) entries_.emplace_back();
    rise(place, {key, node});
  }

  OpenEntry pop() {
    const OpenEntry first = entries_[1];
    const OpenEntry last = entries_.back();
    entries_.pop_back();
    std::size_t hole = 1;
    for (std::size_t child = 2; child < entries_.size(); hole = child, child *= 2) {
      child += child + 1 < entries_.size() && entries_[child + 1].key < entries_[child].key ? 1 : 0;
      put(hole, entries_[child]);
    }
    if (entries_.size() > 1) rise(hole, last);
    places_[first.node] = 0;
    return first;
  }

 private:
  void put(std::size_t place, const OpenEntry& entry) {
    entries_[place] = entry;
    places_[entry.node] = static_cast<std::uint32_t>(place);
  }
  // Past equal keys too, so that the newest of them comes first.
  void rise(std::size_t hole, const OpenEntry& entry) {
    for (; hole > 1 && entry.key <= entries_[hole / 2].key; hole /= 2) put(hole, entries_[hole / 2]);
    put(hole, entry);
  }

  std::vector<OpenEntry> entries_{1};  // from 1
  std::vector<std::uint32_t> places_;  // 0 for a node that is not in the heap
};

// Files each key by the highest bit in which it differs from the last one taken. No key may be less than that, which
// rules out weighted A*.
class RadixHeap {
 public:
  void reset(std::uint64_t /*step*/) {
    for (std::vector<OpenEntry>& bucket : buckets_) bucket.clear();
    last_ = 0;
  }

  void push(std::uint64_t key, std::uint32_t node) { buckets_[std::bit_width(key ^ last_)].push_back({key, node}); }

  OpenEntry pop() {
    if (buckets_[0].empty()) {
      auto& lowest =
          *std::find_if(buckets_.begin(), buckets_.end(), [](const auto& bucket) { return !bucket.empty(); });
      last_ = lowest.front().key;
      for (const OpenEntry& entry : lowest) last_ = std::min(last_, entry.key);
      for (const OpenEntry& entry : lowest) push(entry.key, entry.node);
      lowest.clear();
    }
    const OpenEntry first = buckets_[0].back();
    buckets_[0].pop_back();
    return first;
  }

 private:
  std::array<std::vector<OpenEntry>, 65> buckets_;
  std::uint64_t last_ = 0;
};

}  // namespace overland::tools
