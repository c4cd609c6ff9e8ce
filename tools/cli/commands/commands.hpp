// The commands of the overland program, each in the file of its name.
#pragma once
#include "tools/cli/options/command.hpp"

namespace overland::tools {

std::unique_ptr<Command> make_bake();
std::unique_ptr<Command> make_generate();
std::unique_ptr<Command> make_path();
std::unique_ptr<Command> make_run();
std::unique_ptr<Command> make_info();
std::unique_ptr<Command> make_verify();
std::unique_ptr<Command> make_fold();
std::unique_ptr<Command> make_draw();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_bench();
std::unique_ptr<Command> make_simulate();
Exit launch_viewer(std::span<const std::string> words, Console& console);

}  // namespace overland::tools
