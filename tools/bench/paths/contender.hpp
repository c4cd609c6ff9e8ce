// Every method behind one interface, so that one loop times them all.
#pragma once
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "tools/bench/paths/results.hpp"
#include "tools/bench/paths/workload.hpp"
#include "tools/bench/peers/cost_grid.hpp"

namespace overland::tools::bench {

struct Answer {
  enum class Ending : std::uint8_t { found, partial, failed };
  Ending outcome = Ending::failed;
  double cost = 0;
  bool through_walls = false;
};

class Contender {
 public:
  virtual ~Contender() = default;
  // The part that is timed: a full path, to its last point.
  virtual void search(const Trip& trip) = 0;
  // Of the last search.
  [[nodiscard]] virtual Answer answer() const = 0;
  // Nothing for a method that bakes nothing of its own.
  [[nodiscard]] virtual std::optional<Baked> bake() const { return std::nullopt; }
  virtual std::optional<Timing> time_repairs(std::span<const Cell> /*cells*/) { return std::nullopt; }
};

// One map, in the forms that the methods start from.
struct Arena {
  std::filesystem::path world_file;
  Baked world_bake;
  CostGrid grid;  // repairs change it, and put it back
  int detour_tile_side = 0;
};

// The arena must outlive it. Throws a Failure that says why if the method cannot take the map.
std::unique_ptr<Contender> make_contender(Method method, Arena& arena);

}  // namespace overland::tools::bench
