// A crowd that walks from the start to the goal, stepped in the background.
#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <overland/crowd.hpp>

#include "tools/cli/output/stopwatch.hpp"
#include "tools/generate/crowd_scenes.hpp"
#include "tools/viewer/background.hpp"
#include "tools/viewer/controls.hpp"

namespace overland::tools::viewer {

// The world must outlive it.
class Herd {
 public:
  explicit Herd(const World& world) : world_(&world) {}

  // Replaces the crowd by a new one around the start. Nothing happens without a start and a goal.
  void release(const Controls& controls);
  // Replaces it by that of a scene, which keeps its own orders until a goal is set.
  void stage(CrowdScene scene);
  void dismiss();
  // Call it each frame. The crowd follows the goal when that moves.
  void update(const Controls& controls);

  [[nodiscard]] const std::vector<Agent>& agents() const { return tick_.agents; }
  [[nodiscard]] std::size_t count(AgentState state) const;
  [[nodiscard]] double tick_micros() const { return tick_.micros; }
  // Whether anyone has yet to arrive.
  [[nodiscard]] bool busy() const { return job_.busy(); }
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  struct Tick {
    std::shared_ptr<Crowd> crowd;
    std::optional<Cell> goal;
    std::vector<Agent> agents;
    double micros = 0;
  };

  const World* world_;
  std::optional<Controls> to_release_;
  bool dismissed_ = false;  // whether the tick under way belongs to a crowd that is gone
  Tick tick_;
  Stopwatch since_tick_;
  std::string error_;
  Background<Tick> job_;
};

}  // namespace overland::tools::viewer
