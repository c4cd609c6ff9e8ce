// overland view: hands over to the viewer, a program of its own, so that this one never loads a graphics library.
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/process.hpp"

namespace overland::tools {

Exit launch_viewer(std::span<const std::string> words, Console& console) {
  const std::filesystem::path viewer = program_folder(console) / OVERLAND_VIEWER_FILE;
  if (std::error_code error; !viewer.has_parent_path() || !std::filesystem::exists(viewer, error)) {
    refuse("the viewer is not built (" + viewer.string() +
           " is missing). It needs SDL2 and Dear ImGui: run `scripts/install-packages viewer`, configure again, and "
           "build the target overland-viewer");
  }
  return become(viewer, words);
}

}  // namespace overland::tools
