// overland run: the protocol, on a script or on standard input.
#include <cerrno>
#include <fstream>
#include <system_error>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/overwrite.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/protocol/protocol.hpp"

namespace overland::tools {
namespace {

class RunCommand final : public Command {
 public:
  void declare(Options& options) override {
    world_.declare(options);
    options.text("SCRIPT", "",
                 "One command a line (default: standard input). Each gets one line of JSON:\n"
                 "  path SX SY GX GY [optimal] [smooth] [profile=NAME] ...\n"
                 "  reach SX SY GX GY [profile=NAME]\n"
                 "  fill X Y W H KIND\n"
                 "  commit, discard, save, stats",
                 script_);
    options.example("run land.world queries.txt --memory 64M");
    options.example("run land.world --save campaign.save < edits.txt");
  }

  Exit run(Console& console) override {
    const std::filesystem::path& save = world_.save_file();
    // Any other file in the save's place is refused when it is read as a save.
    if (std::error_code error; std::filesystem::equivalent(world_.file(), save, error)) protect(world_.file(), save);
    const bool piped = script_.empty() || script_ == "-";
    std::filebuf file;
    if (!piped) open_script(file);
    World world = world_.open(console, WorldSource::Save::may_be_new);
    try {
      serve(world, save, piped ? *console.in.rdbuf() : file, console.out);
    } catch (const std::ios::failure& failure) {
      fail(piped ? "standard input" : script_, failure.code());
    }
    return Exit::done;
  }

 private:
  [[noreturn]] static void fail(const std::string& name, std::error_code cause) {
    throw detail::Failure(ErrorCode::io, name + ": cannot be read: " + cause.message());
  }

  void open_script(std::filebuf& file) const {
    if (is_baked_world(script_)) refuse(script_ + ": this is a world, not a script; WORLD comes first");
    if (file.open(script_, std::ios::in | std::ios::binary) != nullptr) return;
    const std::error_code cause(errno, std::generic_category());
    fail(script_, cause);
  }

  WorldSource world_;
  std::string script_;
};

}  // namespace

std::unique_ptr<Command> make_run() { return std::make_unique<RunCommand>(); }

}  // namespace overland::tools
