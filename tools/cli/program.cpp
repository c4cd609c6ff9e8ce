// Choosing a command, and answering the words that are not one.
#include "tools/cli/program.hpp"

#include <algorithm>
#include <array>
#include <ostream>

#include "tools/cli/output/table.hpp"

namespace overland::tools {
namespace {

void print_overview(std::ostream& out) {
  out << "overland finds paths across large, changing grid worlds.\n\n"
         "Usage: overland COMMAND [OPTIONS]\n\nCommands:\n";
  std::vector<Row> rows;
  for (const CommandEntry& entry : command_table()) {
    rows.push_back({"  " + std::string(entry.name), std::string(entry.summary)});
  }
  print_table(out, rows, 2);
  out << "\nExamples:\n"
         "  overland generate continent --size 1024x1024 -o land.world\n"
         "  overland path land.world --from 300,300 --to 700,700 --nudge 64 --nearest --image path.png\n\n"
         "`overland COMMAND --help` lists a command's options, and `overland --version` gives the release.\n"
         "Exit status: 0 done, 1 no path or a fault found, 2 bad usage or bad input.\n";
}

Exit dispatch(std::span<const std::string> words, Console& console) {
  const std::string& first = words[0];
  if (first == "help" && words.size() > 1) return dispatch(std::array<std::string, 2>{words[1], "--help"}, console);
  if (first == "help" || first == "--help" || first == "-h") {
    print_overview(console.out);
    return finish_output(Exit::done, console);
  }
  if (first == "--version") {
    console.out << "overland " OVERLAND_RELEASE "\n";
    return finish_output(Exit::done, console);
  }
  const auto table = command_table();
  const auto entry = std::ranges::find(table, first, &CommandEntry::name);
  if (entry != table.end()) return run_command(*entry, words.subspan(1), console);
  console.err << "overland: " << in_quotes(first) << " is not a command; `overland --help` lists them\n";
  return Exit::bad_input;
}

}  // namespace

Exit run_program(std::span<const std::string> words, Console& console) {
  if (!words.empty()) return dispatch(words, console);
  print_overview(console.err);
  return Exit::bad_input;
}

}  // namespace overland::tools
