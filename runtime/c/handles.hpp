// Handles are numbers in a table, so that a stale one is found out instead of followed.
#pragma once
#include <atomic>
#include <memory>
#include <utility>

#include "runtime/c/call.hpp"

namespace overland::detail::c {

// Specialized for each type of handle, with the `Object` behind it and its `name`.
template <class Handle>
struct Traits;

struct Entry {
  const char* type = nullptr;  // a `Traits::name`, compared by address
  std::atomic<int> users{0};   // calls that share it, or -1 for one that has it alone
};

template <class Handle>
struct Holder : Entry {
  template <class... Arguments>
  explicit Holder(Arguments&&... arguments) : object(std::forward<Arguments>(arguments)...) {}
  typename Traits<Handle>::Object object;
};

void* add_entry(std::shared_ptr<Entry> entry);
void remove_entry(const void* handle);

enum class Use { shared, alone };
std::shared_ptr<Entry> enter(const void* handle, const char* type, Use use);
void leave(Entry& entry, Use use);

// An object for the length of one call. It stays alive even if another thread closes its handle.
template <class Handle, Use use>
class Lease {
 public:
  explicit Lease(const Handle* handle) : entry_(enter(handle, Traits<Handle>::name, use)) {}
  Lease(Lease&&) noexcept = default;
  Lease& operator=(Lease&&) = delete;
  ~Lease() {
    if (entry_) leave(*entry_, use);
  }

  auto& operator*() const { return static_cast<Holder<Handle>&>(*entry_).object; }
  auto* operator->() const { return &**this; }

 private:
  std::shared_ptr<Entry> entry_;
};

template <class Handle>
Lease<Handle, Use::shared> shared(const Handle* handle) {
  return Lease<Handle, Use::shared>(handle);
}

template <class Handle>
Lease<Handle, Use::alone> alone(const Handle* handle) {
  return Lease<Handle, Use::alone>(handle);
}

// Where a new handle goes. It is null until the handle is made.
template <class Handle>
Handle*& output(Handle** handle) {
  return present(handle, "the place for the new handle") = nullptr;
}

template <class Handle, class... Arguments>
Handle* make_handle(Arguments&&... arguments) {
  auto holder = std::make_shared<Holder<Handle>>(std::forward<Arguments>(arguments)...);
  holder->type = Traits<Handle>::name;
  return static_cast<Handle*>(add_entry(std::move(holder)));
}

}  // namespace overland::detail::c
