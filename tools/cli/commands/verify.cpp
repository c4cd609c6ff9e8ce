// overland verify: looks for damage in a world and its save.
#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/progress_bar.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/output/table.hpp"

namespace overland::tools {
namespace {

// Damage is a finding. Any other error means that the check could not be made.
std::vector<std::string> as_faults(const Error& error) {
  if (error.code != ErrorCode::bad_data) throw detail::Failure(error);
  return {error.message};
}

class VerifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    world_.declare(options);
    options.example("verify land.world");
    options.example("verify land.world --save campaign.save");
  }

  Exit run(Console& console) override {
    const std::vector<std::string> faults = find_faults(console);
    for (const std::string& fault : faults) console.out << plain_text(fault) << '\n';
    console.out << plain_text(world_.file().string());
    if (!world_.save_file().empty()) console.out << " with " << plain_text(world_.save_file().string());
    console.out << ": " << (faults.empty() ? "no" : std::to_string(faults.size()))
                << (faults.size() == 1 ? " fault\n" : " faults\n");
    return faults.empty() ? Exit::done : Exit::negative;
  }

 private:
  std::vector<std::string> find_faults(Console& console) const {
    World world = world_.open(console, WorldSource::Save::left_to_caller);
    if (const Status loaded = world_.load_save(world); !loaded) return as_faults(loaded.error());
    ProgressBar bar(console);
    const auto faults = verify(world.snapshot(), bar.callback());
    return faults ? *faults : as_faults(faults.error());
  }

  WorldSource world_{scanning_budget};
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<VerifyCommand>(); }

}  // namespace overland::tools
