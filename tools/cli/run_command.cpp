// Running one command, and turning whatever goes wrong into a message and an exit status.
#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/options/parser.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/cli/program.hpp"

namespace overland::tools {
namespace {

Exit parse_and_run(const CommandEntry& entry, std::span<const std::string> words, Console& console) {
  if (entry.delegate != nullptr) return entry.delegate(words, console);
  const std::unique_ptr<Command> command = entry.make();
  Options options;
  command->declare(options);
  if (const auto help = parse_arguments(entry, options, words)) {
    console.out << *help;
    return Exit::done;
  }
  return command->run(console);
}

}  // namespace

Exit run_command(const CommandEntry& entry, std::span<const std::string> words, Console& console) {
  try {
    return finish_output(parse_and_run(entry, words, console), console);
  } catch (...) {
    const Error error = detail::current_error();
    if (error.code == ErrorCode::cancelled) {
      console.err << entry.invocation() << ": interrupted; no file was changed\n";
      return Exit::interrupted;
    }
    console.err << entry.invocation() << ": " << plain_text(error.message) << '\n';
    return Exit::bad_input;
  }
}

Exit finish_output(Exit exit, Console& console) {
  if (console.out.flush()) return exit;
  console.err << "overland: cannot write to standard output\n";
  return Exit::bad_input;
}

}  // namespace overland::tools
