// The options that ask for a picture.
#pragma once
#include <filesystem>

#include "tools/cli/options/command.hpp"
#include "tools/picture/picture.hpp"

namespace overland::tools {

class WorldSource;

class PictureRequest {
 public:
  // `shows_trace` is whether a search's trace is drawn when --show is not given.
  explicit PictureRequest(bool shows_trace = false) : shows_trace_(shows_trace) {}

  // Returns the option that names the file, which is spelled `names`.
  Option& declare(Options& options, std::string names);
  // Refuses settings with no file, and a file that is one of the inputs.
  void check(const WorldSource& source) const;

  [[nodiscard]] bool wanted() const { return !file_.empty(); }
  [[nodiscard]] bool wants_trace() const { return wanted() && shows_trace_; }
  // Writes the file, and returns a line that describes it.
  std::string write(World& world, std::span<const Panel> panels, ProfileId profile, Console& console) const;

 private:
  void show(std::string_view list);

  std::filesystem::path file_;
  PictureOptions picture_;
  bool shows_trace_;
  std::string setting_;  // one that was given
};

}  // namespace overland::tools
