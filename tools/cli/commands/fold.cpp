// overland fold: a world and a save become a new world.
#include "tools/cli/commands/bake_job.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/world_source.hpp"

namespace overland::tools {
namespace {

class FoldCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.file("-o,--output", "WORLD", "The file to write (required)", output_).required = true;
    world_.declare(options);
    options.example("fold land.world --save campaign.save -o land-after.world");
  }

  Exit run(Console& console) override {
    if (world_.save_file().empty()) refuse("--save is required: it names the edits to fold in");
    world_.protect_from(output_);
    const World world = world_.open(console);
    bake_and_report(terrain_of(world.snapshot()), output_, {.threads = world_.threads()}, console);
    return Exit::done;
  }

 private:
  WorldSource world_{scanning_budget};
  std::filesystem::path output_;
};

}  // namespace

std::unique_ptr<Command> make_fold() { return std::make_unique<FoldCommand>(); }

}  // namespace overland::tools
