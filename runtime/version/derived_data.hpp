// What searches work out from a graph and its links, and would rather not work out again.
#pragma once
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>
#include <utility>

namespace overland::detail {

// Holds one object of each type. Any thread; the objects do their own locking, and must not own a version.
class DerivedData {
 public:
  // Made, by its default constructor, on first use. The reference is good while this lives.
  template <class Type>
  Type& get() {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<void>& object = objects_[typeid(Type)];
    if (!object) object = std::make_shared<Type>();
    return *static_cast<Type*>(object.get());
  }

 private:
  std::mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> objects_;
};

}  // namespace overland::detail
