// Reads benchmark scenarios: Moving AI's static ones, and the dynamic ones of the Grid-based Path Planning Competition.
#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <variant>
#include <vector>

#include <overland/terrain.hpp>

namespace overland::tools {

struct ScenarioQuery {
  Cell start{};
  Cell goal{};
  double length = 0;  ///< The published optimum, which may be rounded. Negative where there is no path.
  std::int32_t bucket = 0;
};

/// Copies `Scenario::patches[patch]` over `rect`, which has the patch's size and lies inside the map.
struct ScenarioStamp {
  std::size_t patch = 0;
  Rect rect{};
  std::int32_t bucket = 0;
};

struct Patch {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<Kind> kinds{};  ///< Row by row.
};

struct Scenario {
  /// Whether it starts on an open map and stamps patches. Otherwise it has only queries, on `map`.
  bool dynamic = false;
  std::int32_t width = 0;
  std::int32_t height = 0;
  /// The map of a static scenario: the first that exists beside it, or else the name as the scenario gives it.
  std::filesystem::path map{};
  std::vector<Patch> patches{};
  std::vector<std::variant<ScenarioQuery, ScenarioStamp>> steps{};  ///< In the file's order.
};

/// Reads a .scen file, and the .patch file that it names. Throws detail::Failure.
Scenario read_scenario(const std::filesystem::path& file);

/// The terrain on which the scenario starts. Throws detail::Failure, also when the map has another size.
Terrain starting_terrain(const Scenario& scenario);

}  // namespace overland::tools
