// The options that say how a map becomes terrain.
#pragma once
#include <filesystem>
#include <optional>
#include <string>

#include "tools/cli/options/command.hpp"
#include "tools/cli/options/options.hpp"
#include "tools/import/import.hpp"

namespace overland::tools {

class MapSource {
 public:
  // Declares --moves and --profiles, which suit any terrain.
  void declare_rules(Options& options);
  // Declares the options of every importer.
  void declare_importers(Options& options);

  // Meshes are voxelized at once, with a progress bar. With `update`, unchanged tiles come from the earlier world.
  [[nodiscard]] Terrain import(const std::filesystem::path& map, Console& console, const BakeOptions& bake = {},
                               const std::filesystem::path& earlier = {}) const;
  // Gives --moves and --profiles to terrain that comes from elsewhere.
  void apply_rules(Terrain& terrain) const;
  // Throws a Failure if an importer's option was given, since it can do nothing for this input.
  void refuse_importers(const std::filesystem::path& input) const;

  [[nodiscard]] std::optional<Moves> moves() const { return moves_; }
  [[nodiscard]] const std::filesystem::path& profiles_file() const { return import_.profiles; }

 private:
  ImportOptions import_;
  std::optional<Moves> moves_;
  std::vector<std::string> agents_;
  std::string importer_option_;  // one that was given
};

}  // namespace overland::tools
