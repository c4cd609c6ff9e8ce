// What differs between operating systems.
#include "tools/cli/options/process.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

constexpr int stop_signals[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

std::atomic<int> caught_signal = 0;
std::atomic<int> caught_count = 0;

void note_signal(int number) {
  caught_signal = number;
  // Supervisors often signal twice. After that, someone insists: the next one ends the process.
  std::signal(number, ++caught_count < 3 ? note_signal : SIG_DFL);
}

#ifdef _WIN32
bool errors_reach_terminal() { return _isatty(2) != 0; }

// Windows passes one string, which the C runtime splits by these rules.
std::string as_argument(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

int execute(const char* program, char* const* arguments) {
  return static_cast<int>(_spawnv(_P_WAIT, program, arguments));
}
#else
bool errors_reach_terminal() { return isatty(STDERR_FILENO) != 0; }
std::string as_argument(const std::string& word) { return word; }
int execute(const char* program, char* const* arguments) { return execv(program, arguments); }
#endif

}  // namespace

int run_process(int argc, char** argv, Exit (*program)(std::span<const std::string> words, Console& console)) {
  std::ios::sync_with_stdio(false);
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
#endif
  Console console{std::cin, std::cout, std::cerr, errors_reach_terminal(), argc > 0 ? argv[0] : ""};
  const Exit exit = program(std::vector<std::string>(argv + (argc > 0 ? 1 : 0), argv + argc), console);
  // Dying of the signal tells a shell to stop its script too.
  if (exit == Exit::interrupted && caught_signal != 0) std::raise(caught_signal);
  return static_cast<int>(exit);
}

std::filesystem::path program_folder(const Console& console) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (const fs::path self = fs::read_symlink("/proc/self/exe", error); !error) return self.parent_path();
  if (console.program.has_parent_path()) return fs::weakly_canonical(console.program, error).parent_path();
  const char* const search_path = std::getenv("PATH");
  const char separator = fs::path::preferred_separator == '/' ? ':' : ';';
  for (const fs::path folder : split_list(search_path != nullptr ? search_path : "", separator)) {
    if (fs::exists(folder / console.program, error))
      return fs::canonical(folder / console.program, error).parent_path();
  }
  return {};
}

Exit become(const std::filesystem::path& program, std::span<const std::string> words) {
  std::vector<std::string> texts{as_argument(program.string())};
  for (const std::string& word : words) texts.push_back(as_argument(word));
  std::vector<char*> arguments;
  for (std::string& text : texts) arguments.push_back(text.data());
  arguments.push_back(nullptr);
  const int status = execute(program.string().c_str(), arguments.data());
  if (status >= 0) return static_cast<Exit>(status);
  const std::string cause = std::generic_category().message(errno);
  throw detail::Failure(ErrorCode::io, program.string() + ": cannot be started: " + cause);
}

InterruptGuard::InterruptGuard() {
  caught_signal = 0;
  caught_count = 0;
  for (const int number : stop_signals) {
    earlier_handlers_.push_back(std::signal(number, note_signal));
    if (earlier_handlers_.back() == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t index = 0; index < std::size(stop_signals); ++index) {
    std::signal(stop_signals[index], earlier_handlers_[index]);
  }
}

bool InterruptGuard::interrupted() const { return caught_signal != 0; }

}  // namespace overland::tools
