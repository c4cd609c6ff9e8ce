// What a run of the benchmark measured.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <overland/cell.hpp>

#include "tools/cli/output/distribution.hpp"

namespace overland::tools::bench {

// In microseconds.
using Timing = Distribution;

enum class Method : std::uint8_t { hierarchy, smoothed, optimal, jps, astar, boost_astar, detour, detour_simplified };

struct MethodInfo {
  Method method;
  std::string_view key;  // in JSON
  std::string_view label;
  bool exact = false;
};

// In the order of Method.
inline constexpr std::array<MethodInfo, 8> all_methods{{{Method::hierarchy, "overland", "overland"},
                                                        {Method::smoothed, "smoothed", "smoothed"},
                                                        {Method::optimal, "optimal", "optimal", true},
                                                        {Method::jps, "jps", "our JPS", true},
                                                        {Method::astar, "astar", "our A*", true},
                                                        {Method::boost_astar, "boost_astar", "Boost A*", true},
                                                        {Method::detour, "detour", "Detour"},
                                                        {Method::detour_simplified, "detour_1_3", "Detour 1.3"}}};
constexpr const MethodInfo& info_of(Method method) { return all_methods[static_cast<std::size_t>(method)]; }

// In percent above the least cost on the grid.
struct Excess {
  double mean = 0;
  double worst = 0;
};

struct Baked {
  double micros = 0;
  std::uint64_t bytes = 0;
};

struct MethodResult {
  std::string refusal;  // why the method cannot take the map; if so, nothing else is set
  std::optional<Baked> bake;
  std::optional<std::uint64_t> heap_bytes;
  std::optional<Timing> repair;
  Timing query;                  // of every query, however it ended
  std::optional<Excess> excess;  // of the paths that reach the goal
  std::size_t partial = 0;
  std::size_t failed = 0;
  std::size_t through_walls = 0;

  [[nodiscard]] bool ran() const { return refusal.empty(); }
};

struct MapResult {
  std::string name;
  Rect bounds;
  std::size_t queries = 0;
  bool from_scenario = false;
  std::array<MethodResult, all_methods.size()> methods;

  [[nodiscard]] const MethodResult& of(Method method) const { return methods[static_cast<std::size_t>(method)]; }
};

struct SkippedMap {
  std::string name;
  std::string cause;
};

// The same queries under a memory budget.
struct BudgetResult {
  Timing query;
  std::uint64_t peak_page_bytes = 0;
  std::optional<std::uint64_t> peak_heap_bytes;
  std::size_t same_paths = 0;
};

struct GrowthResult {
  std::int32_t side = 0;
  Baked bake;
  int bake_threads = 0;
  bool reused = false;  // whether an earlier run baked it
  double first_query_micros = 0;
  std::size_t queries = 0;
  Timing full_query;
  Timing first_stretch;
  Timing resident_commit;
  Timing cold_commit;
  BudgetResult budget;

  [[nodiscard]] std::uint64_t cells() const {
    return static_cast<std::uint64_t>(side) * static_cast<std::uint64_t>(side);
  }
};

// One way to furnish a map. Times are means, in microseconds.
struct FurnishedResult {
  std::string name;
  std::size_t queries = 0;
  double bare_micros = 0;  // of the same trips on the bare map
  double full_micros = 0;
  double first_stretch_micros = 0;
  std::size_t rated = 0;  // the queries that were compared with an exact search
  Excess excess{};
};

struct FurnishedMap {
  std::string name;
  std::vector<FurnishedResult> scenes;
};

struct Results {
  std::uint64_t seed = 0;
  std::size_t budget_bytes = 0;
  std::vector<MapResult> maps;
  std::vector<SkippedMap> skipped;
  std::vector<GrowthResult> growth;
  std::vector<FurnishedMap> furnished;
};

}  // namespace overland::tools::bench
