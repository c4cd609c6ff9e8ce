// The commands, in the order in which --help lists them.
#include "tools/cli/commands/commands.hpp"

namespace overland::tools {

std::span<const CommandEntry> command_table() {
  static constexpr CommandEntry table[] = {
      {"bake", "Turn a map, an image or a mesh into a world file", make_bake},
      {"generate", "Make a world or a map from a seed", make_generate},
      {"path", "Find one path, and draw it", make_path},
      {"run", "Answer queries and apply edits, one line at a time", make_run},
      {"info", "Describe a world", make_info},
      {"verify", "Check every page of a world, and a save", make_verify},
      {"fold", "Bake a world and a save into a new world", make_fold},
      {"draw", "Make a picture of terrain, chunks and entrances", make_draw},
      {"compare", "Run one query under every algorithm, or for every profile", make_compare},
      {"bench", "Replay scenarios, and report latency, excess and memory", make_bench},
      {"simulate", "Run a crowd while the world changes, and report its frame times", make_simulate},
      {"view", "Explore and edit a world in a window", nullptr, launch_viewer},
  };
  return table;
}

}  // namespace overland::tools
