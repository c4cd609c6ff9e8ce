// What a small crowd did, judged from its agents' positions alone.
#include "tools/generate/crowd_record.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

// A track gains a footprint only after this far.
constexpr double footprint_spacing = 0.2;

double distance_between(Vec2 one, Vec2 other) { return std::hypot(one.x - other.x, one.y - other.y); }

}  // namespace

void CrowdRecord::add(std::span<const Agent> agents, double seconds) {
  seconds_ += seconds;
  has_arrived_.resize(agents.size());
  for (std::size_t index = 0; index < agents.size(); ++index) {
    const Agent& agent = agents[index];
    if (index == tracks_.size()) tracks_.push_back({{{agent.position, agent.cell.layer}}, agent, agent});
    Track& track = tracks_[index];
    walked_ += distance_between(track.last.position, agent.position);
    track.last = agent;
    if (distance_between(track.footprints.back().position, agent.position) > footprint_spacing)
      track.footprints.push_back({agent.position, agent.cell.layer});
    if (agent.state != AgentState::idle && !has_arrived_[index]) arrival_seconds_ = seconds_;
    has_arrived_[index] = has_arrived_[index] || agent.state == AgentState::arrived;
    for (const Agent& other : agents.first(index)) {
      if (other.cell.layer == agent.cell.layer)
        overlap_ =
            std::max(overlap_, 1 - distance_between(agent.position, other.position) / (agent.radius + other.radius));
    }
  }
}

double CrowdRecord::detour(const World& world) const {
  Pathfinder finder(world);
  Path path;
  double least = 0;
  for (const Track& track : tracks_) {
    if (finder.find({.start = track.first.cell, .goal = track.last.cell, .smooth = true}, path) == PathStatus::failed)
      throw detail::Failure(path.error());
    least += path.cost();
  }
  return least > 0 ? walked_ / least : 1;
}

}  // namespace overland::tools
