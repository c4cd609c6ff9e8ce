// Finds maps and their scenarios in folders, or generates some.
#include "tools/bench/paths/maps.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string_view>

#include "runtime/inspect/inspect.hpp"
#include "tools/bench/peers/cost_grid.hpp"
#include "tools/cli/options/values.hpp"
#include "tools/generate/generate.hpp"

namespace overland::tools::bench {
namespace {

namespace fs = std::filesystem;

// Other formats are taken when their file is named.
constexpr std::array<std::string_view, 6> map_extensions{".map", ".pgm", ".png", ".csv", ".tmx", ".tmj"};

std::vector<fs::path> files_of(const fs::path& input) {
  if (!fs::exists(input)) refuse(input.string() + ": no such file or folder");
  if (!fs::is_directory(input)) return {input};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(input)) {
    const auto is_its_extension = [extension = entry.path().extension().string()](std::string_view known) {
      return same_ignoring_case(known, extension);
    };
    if (entry.is_regular_file() && std::ranges::any_of(map_extensions, is_its_extension)) files.push_back(entry.path());
  }
  if (files.empty()) refuse(input.string() + ": the folder holds no .map, .pgm, .png, .csv, .tmx or .tmj file");
  std::ranges::sort(files);
  return files;
}

fs::path scenario_of(const fs::path& map) {
  for (const fs::path& candidate : {fs::path(map).concat(".scen"), fs::path(map).replace_extension(".scen")}) {
    if (fs::is_regular_file(candidate)) return candidate;
  }
  return {};
}

struct LoadedArea {
  Rect rect;
  std::vector<Kind> kinds;

  [[nodiscard]] bool holds(const Rect& part) const {
    return rect.contains({part.x, part.y}) && rect.contains({part.x + part.width - 1, part.y + part.height - 1});
  }
  void copy(const Rect& part, std::span<Kind> target) const {
    for (std::ptrdiff_t row = 0; row < part.height; ++row) {
      std::copy_n(kinds.begin() + (part.y - rect.y + row) * rect.width + (part.x - rect.x), part.width,
                  target.begin() + row * part.width);
    }
  }
};

}  // namespace

std::vector<BenchMap> maps_in(std::span<const fs::path> inputs, const Importer& import) {
  std::vector<BenchMap> maps;
  for (const fs::path& input : inputs) {
    for (const fs::path& file : files_of(input)) {
      maps.push_back({file.stem().string(), [import, file] { return import(file); }, scenario_of(file)});
    }
  }
  return maps;
}

std::vector<BenchMap> generated_maps(std::int32_t side, std::uint64_t seed, Moves moves) {
  std::vector<BenchMap> maps;
  const auto add = [&](const std::string& name, Generator generator, std::optional<std::int32_t> feature_size) {
    const GenerateOptions options{.generator = generator,
                                  .width = side,
                                  .height = side,
                                  .seed = seed,
                                  .feature_size = feature_size,
                                  .moves = moves};
    maps.push_back({name + "-" + std::to_string(side), [options] { return generate_terrain(options); }});
  };
  add("continent", Generator::continent, std::nullopt);
  add("rooms", Generator::rooms, std::nullopt);
  add("maze", Generator::maze, 8);
  add("random", Generator::random, std::nullopt);
  return maps;
}

Terrain ground_in_memory(const Terrain& terrain) {
  Terrain ground{.moves = terrain.moves, .kinds = terrain.kinds};
  const auto areas = std::make_shared<std::vector<LoadedArea>>();
  std::int64_t cells = 0;
  for (const Rect& rect : terrain.areas) {
    if (rect.layer != 0 || rect.empty()) continue;
    const std::int64_t size = std::int64_t{rect.width} * rect.height;
    cells += size;
    if (cells > cost_grid_cell_limit) refuse("it has more than " + std::to_string(cost_grid_cell_limit) + " cells");
    LoadedArea& area = areas->emplace_back(LoadedArea{rect, std::vector<Kind>(static_cast<std::size_t>(size))});
    detail::require(terrain.read(rect, area.kinds));
    ground.areas.push_back(rect);
  }
  ground.read = [areas](const Rect& part, std::span<Kind> kinds) -> Status {
    const auto area = std::ranges::find_if(*areas, [&](const LoadedArea& loaded) { return loaded.holds(part); });
    if (area == areas->end()) return Error{ErrorCode::invalid_argument, "a read lies outside every area"};
    area->copy(part, kinds);
    return {};
  };
  return ground;
}

}  // namespace overland::tools::bench
