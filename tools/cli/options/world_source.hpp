// The WORLD that a command reads: a baked file or a map, with the options that say how to open it.
#pragma once
#include <filesystem>
#include <optional>

#include <overland/world.hpp>

#include "tools/cli/options/command.hpp"
#include "tools/cli/options/map_source.hpp"
#include "tools/generate/crowd_scenes.hpp"

namespace overland::tools {

// A budget for commands that read every page once, and so gain nothing by keeping them.
inline constexpr std::size_t scanning_budget = std::size_t{256} << 20;

void declare_threads(Options& options, Threads& threads);

// The profile of that name, or a Failure that lists the names there are.
ProfileId profile_named(const Snapshot& snapshot, std::string_view name);

// The scene that a WORLD such as `scene:choke` names, unless a file has that name. Throws a Failure if it is unknown.
std::optional<CrowdScene> scene_named(const std::filesystem::path& world);

class WorldSource {
 public:
  enum class Save { must_exist, may_be_new, left_to_caller };

  // `budget` is for a baked file when --memory is not given.
  explicit WorldSource(std::size_t budget = 0) : default_budget_(budget) {}

  // Declares WORLD, --threads, --memory, --save and --replay, then the options of maps. Call it after declaring the
  // command's own options, and before any further positional argument.
  void declare(Options& options);
  // The same without WORLD, for a command that finds its files in another way.
  void declare_settings(Options& options);

  // Opens the world, or bakes the map in memory, and applies the save.
  [[nodiscard]] World open(Console& console, Save save = Save::must_exist) const { return open(file_, console, save); }
  [[nodiscard]] World open(const std::filesystem::path& file, Console& console, Save save = Save::must_exist) const;
  // Bakes terrain that no importer read.
  [[nodiscard]] World create(Terrain terrain, Console& console) const;
  // Applies the save, if one was named.
  Status load_save(World& world) const;

  // Refuses an output that would overwrite something that `open` reads.
  void protect_from(const std::filesystem::path& output) const;

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::filesystem::path& save_file() const { return save_; }
  [[nodiscard]] const MapSource& map() const { return map_; }
  [[nodiscard]] const Threads& threads() const { return threads_; }

 private:
  [[nodiscard]] World open_baked(const std::filesystem::path& file, const Progress& progress) const;
  [[nodiscard]] WorldOptions world_options(std::size_t default_budget, const Progress& progress) const;

  std::filesystem::path file_;
  std::filesystem::path save_;
  LoadOptions load_options_;
  Threads threads_;
  std::optional<std::size_t> budget_;
  std::size_t default_budget_ = 0;
  MapSource map_;
};

}  // namespace overland::tools
