// The one interface through which algorithms get pages.
#pragma once
#include <cstdint>

#include "chunks/pages/pages.hpp"

namespace overland::detail {

struct Fetch {
  bool wait = true;                 // if false, a page that is not in memory throws WouldBlock
  std::uint64_t chunks_loaded = 0;  // counts what had to be read
  std::uint64_t pages_loaded = 0;
};
struct WouldBlock {
  PageKey key;
};

// One consistent state of a world. Any thread may fetch.
class PageSet {
 public:
  virtual ~PageSet() = default;
  // Null where the world has nothing, which reads as a page with every cell blocked. A page counts against the
  // budget while the pointer is held. Throws a Failure if it is damaged, or the budget has no room.
  [[nodiscard]] virtual PagePtr fetch(const PageKey& key, Fetch& fetch) const = 0;
  // Whether there is a memory budget, so that readers should let go of pages as soon as they can.
  [[nodiscard]] virtual bool budgeted() const = 0;
  [[nodiscard]] virtual Features features() const = 0;
};

// A state being written. Any thread may put and fetch, and a fetch sees every put that came before it.
class PageDraft : public PageSet {
 public:
  // Null takes the page away.
  virtual void put(const PageKey& key, PagePtr page) = 0;
};

}  // namespace overland::detail
