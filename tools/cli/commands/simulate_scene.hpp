// A seeded crowd on random errands, with obstacles that come and go: what `simulate` and the frame benchmark run.
#pragma once
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <random>
#include <vector>

#include <overland/crowd.hpp>
#include <overland/world.hpp>

#include "tools/generate/crowd_scenes.hpp"

namespace overland::tools {

struct Trip {
  Cell start;
  Cell goal;
};

// Chooses cells by its seed alone. Every member throws a Failure where it cannot.
class TripPicker {
 public:
  // An empty area is all of the world.
  TripPicker(const Snapshot& snapshot, const Rect& area, ProfileId profile, std::uint64_t seed);

  Cell open_cell();
  // One that can be reached from `start`.
  Cell goal_for(Cell start);
  // One from which `goal` can be reached.
  Cell start_for(Cell goal);
  Trip trip();

 private:
  Cell any_cell();

  Pathfinder finder_;
  Rect area_;
  int layers_ = 1;
  Walker walker_;
  std::mt19937_64 random_;
  std::optional<Cell> last_open_;
};

struct SceneOptions {
  std::size_t agents = 1000;
  std::uint64_t seed = 1;
  double tick_rate = 10;  // a second
  double edit_rate = 10;  // a second
  double speed = 6;       // cells a second
  std::size_t goals = 0;  // that all share; 0 gives each agent its own
  bool fields = false;    // whether shared goals are reached by flow fields
  Rect area{};
  ProfileId profile = ProfileId::standard;
  Schedule schedule = Schedule::lockstep;
  std::optional<CrowdScene> staged{};  // whose crowd takes the place of the random one
};

// Every member throws a Failure where it cannot.
class Scene {
 public:
  // The world must outlive it.
  Scene(World& world, const SceneOptions& options);

  [[nodiscard]] const std::vector<Trip>& trips() const { return trips_; }
  [[nodiscard]] std::uint64_t checksum() const { return crowd_.checksum(); }

  // Whether an edit is due before this tick.
  [[nodiscard]] bool edit_due() const;
  // Drops a box on the world or takes the oldest away, and returns where.
  Rect edit();
  void tick();

  // The reference is good until the next call.
  const std::vector<Agent>& agents();
  // How many stand on a blocked cell, judged from their positions and the world's costs alone.
  std::size_t count_in_walls();

 private:
  struct Box {
    ObstacleId obstacle = ObstacleId::none;
    Rect rect;
  };

  World& world_;
  SceneOptions options_;
  double to_centre_ = 0;
  TripPicker picker_;
  Crowd crowd_;
  std::vector<Trip> trips_;
  std::deque<Box> boxes_;
  std::uint64_t ticks_ = 0;
  std::uint64_t edits_ = 0;
  std::vector<Agent> agents_;
};

std::size_t count_of(const std::vector<Agent>& agents, AgentState state);

}  // namespace overland::tools
