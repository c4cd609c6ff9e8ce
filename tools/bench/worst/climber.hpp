// Hunts for the query, and the terrain, on which the default path is furthest above the optimum.
#pragma once
#include <cstdint>
#include <random>
#include <vector>

#include <overland/overland.hpp>

namespace overland::tools::bench {

struct Trial {
  Cell start;
  std::vector<Cell> goals;
  double excess = -1;  // as a share; negative if there is no path
  double optimum = 0;
};

// It throws a Failure if the world fails it.
class Climber {
 public:
  Climber(World& world, std::uint64_t seed)
      : world_(world), finder_(world), bounds_(world.snapshot().info().bounds), random_(seed) {}

  // Half are between any cells, and half of a length whose logarithm is even. One in four has three goals.
  Trial draw();
  // Keeps each change that makes the trial no better. It moves the ends, and may lay roads, walls and links near the
  // paths, which stay in the world.
  Trial climb(Trial trial, int steps, bool edits);

 private:
  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<std::uint64_t>(most - least + 1));
  }
  int any_length(int most);
  Cell near(Cell cell, int reach);
  void judge(Trial& trial);
  // Gives the edits that undo it.
  Edits edit_near(Cell cell);

  World& world_;
  Pathfinder finder_;
  Rect bounds_;
  std::mt19937_64 random_;
  Path usual_;
  Path best_;
};

}  // namespace overland::tools::bench
