// The areas that a world keeps in memory.
#pragma once
#include <map>
#include <memory>
#include <mutex>

#include <overland/world.hpp>

#include "runtime/version/version.hpp"

namespace overland::detail {

struct Focus {
  Rect cells;
  bool every_layer_must_fit = false;
};
Focus focus_around(const Version& version, Position centre, double radius);

// Any thread may call any member, with the newest version. Each throws a Failure if it cannot be done.
class Foci {
 public:
  FocusId add(const VersionPtr& version, const Focus& area);
  void move(const VersionPtr& version, FocusId focus, const Focus& area);
  void remove(const VersionPtr& version, FocusId focus);
  // Stops the loads that are under way.
  void close();

 private:
  // A load goes on for as long as its focus has the same area object.
  using Areas = std::map<FocusId, std::shared_ptr<const Focus>>;
  void place(const VersionPtr& version, FocusId focus, const Focus& area, std::unique_lock<std::mutex>& lock);
  void adopt(const Version& version, Areas areas);
  [[nodiscard]] const Focus& area_of(FocusId focus) const;

  std::mutex mutex_;
  Areas areas_;
  std::uint64_t last_id_ = 0;
};

}  // namespace overland::detail
