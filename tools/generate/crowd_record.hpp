// What a small crowd did, judged from its agents' positions alone.
#pragma once
#include <span>
#include <vector>

#include <overland/crowd.hpp>

namespace overland::tools {

// Its time grows with the square of the number of agents.
class CrowdRecord {
 public:
  struct Footprint {
    Vec2 position;
    std::int32_t layer = 0;
  };
  struct Track {
    std::vector<Footprint> footprints;
    Agent first;
    Agent last;
  };

  // The same agents each time, in the same order.
  void add(std::span<const Agent> agents, double seconds);

  [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }
  // The deepest of any two on one layer, as a share of the distance at which they touch.
  [[nodiscard]] double overlap() const { return overlap_; }
  // Until the last of those who have a goal first arrived.
  [[nodiscard]] double arrival_seconds() const { return arrival_seconds_; }
  // How far all have walked, over the smoothed paths to where they are now. Throws a Failure.
  [[nodiscard]] double detour(const World& world) const;

 private:
  std::vector<Track> tracks_;
  std::vector<bool> has_arrived_;
  double overlap_ = 0;
  double seconds_ = 0;
  double arrival_seconds_ = 0;
  double walked_ = 0;
};

}  // namespace overland::tools
