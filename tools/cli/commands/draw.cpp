// overland draw: a picture of a world, with no path.
#include <ostream>

#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/picture_request.hpp"
#include "tools/cli/options/world_source.hpp"

namespace overland::tools {
namespace {

class DrawCommand final : public Command {
 public:
  void declare(Options& options) override {
    picture_.declare(options, "-o,--image").required = true;
    options.text("--profile", "NAME", "Whose entrances to show (default: default)", profile_);
    world_.declare(options);
    options.example("draw land.world -o land.png");
    options.example("draw land.world --crop 256,256,256,256 --show chunks,entrances -o graph.png");
  }

  Exit run(Console& console) override {
    picture_.check(world_);
    World world = world_.open(console);
    const Panel panel;
    console.out << picture_.write(world, {&panel, 1}, profile_named(world.snapshot(), profile_), console) << '\n';
    return Exit::done;
  }

 private:
  WorldSource world_;
  PictureRequest picture_;
  std::string profile_ = "default";
};

}  // namespace

std::unique_ptr<Command> make_draw() { return std::make_unique<DrawCommand>(); }

}  // namespace overland::tools
