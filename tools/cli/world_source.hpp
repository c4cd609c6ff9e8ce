// The WORLD that a command reads: a baked file or a map, with the options that say how to open it.
#pragma once
#include <filesystem>

#include <overland/world.hpp>

#include "tools/cli/command.hpp"
#include "tools/cli/map_source.hpp"

namespace overland::tools {

// Whether the file begins as a baked world does, whatever its name.
bool is_world_file(const std::filesystem::path& file);

void declare_threads(Options& options, Threads& threads);

// The profile of that name, or a Failure that lists the names there are.
ProfileId profile_named(const Snapshot& snapshot, std::string_view name);

class WorldSource {
 public:
  enum class Save { must_exist, may_be_new };

  // Declares WORLD, --threads, --memory, --save and --replay, then the options of maps. Call it after declaring the
  // command's own options, and before any further positional argument.
  void declare(Options& options);
  // Opens the world, or bakes the map in memory, and applies the save.
  [[nodiscard]] World open(Console& console, Save save = Save::must_exist) const;

  // Refuses an output that would overwrite something that `open` reads.
  void protect_from(const std::filesystem::path& output) const;

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::filesystem::path& save_file() const { return save_; }
  [[nodiscard]] const WorldOptions& world_options() const { return world_options_; }

 private:
  std::filesystem::path file_;
  std::filesystem::path save_;
  LoadOptions load_options_;
  WorldOptions world_options_;
  MapSource map_;
};

}  // namespace overland::tools
