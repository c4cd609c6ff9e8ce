// A binary heap of small entries, for the short searches of the hierarchy.
#pragma once
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace overland::detail {

// Entries are never lowered: push again, and skip the stale one when it comes out.
class OpenList {
 public:
  struct Item {
    std::uint64_t key;
    std::uint32_t index;
  };

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Item& top() const { return items_[1]; }
  void clear() { size_ = 0; }

  void push(std::uint64_t key, std::uint32_t index) {
    if (size_ + 2 >= items_.size()) items_.resize(items_.size() * 2);
    rise(++size_, {key, index});
  }

  // The hole sinks to the bottom without comparing to the last item: fewer branches to mispredict.
  Item pop() {
    const Item first = items_[1];
    const Item last = items_[size_];
    items_[size_--].key = std::numeric_limits<std::uint64_t>::max();
    std::size_t hole = 1;
    for (std::size_t child = 2; child <= size_; child = 2 * hole) {
      child += items_[child + 1].key < items_[child].key ? 1 : 0;
      items_[hole] = items_[child];
      hole = child;
    }
    rise(hole, last);
    return first;
  }

 private:
  void rise(std::size_t hole, Item item) {
    for (; item.key < items_[hole / 2].key; hole /= 2) items_[hole] = items_[hole / 2];
    items_[hole] = item;
  }

  std::vector<Item> items_ = std::vector<Item>(64, Item{0, 0});  // from 1; the first stops every rise
  std::size_t size_ = 0;
};

}  // namespace overland::detail
