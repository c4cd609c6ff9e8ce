// The overland program's entry.
#include "tools/cli/options/process.hpp"
#include "tools/cli/program.hpp"

int main(int argc, char** argv) { return overland::tools::run_process(argc, argv, overland::tools::run_program); }
