// The one file that compiles CLI11.
#include "tools/cli/options/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

constexpr std::size_t help_column = 30;
constexpr std::size_t help_width = 100;

// Breaks an option's help at blanks, to fit beside its name, unless it has its own line breaks.
std::string wrapped(std::string text) {
  if (text.find('\n') != text.npos) return text;
  constexpr std::size_t room = help_width - help_column;
  for (std::size_t start = 0; text.size() - start > room;) {
    const std::size_t blank = text.rfind(' ', start + room);
    if (blank == text.npos || blank < start) break;
    text[blank] = '\n';
    start = blank + 1;
  }
  return text;
}

void add_option(CLI::App& app, const Option& option) {
  const auto take_all = [&option](const CLI::results_t& values) {
    try {
      if (option.is_flag && values.back() != "true") refuse("it takes no value");
      if (values.size() > 1 && !option.is_flag && !option.repeatable) refuse("it is given more than once");
      for (const std::string& value : values) option.take(value);
    } catch (const detail::Failure& failure) {
      refuse(option.names.substr(option.names.rfind(',') + 1) + ": " + failure.what());
    }
    return true;
  };
  CLI::Option* added = app.add_option(option.names, CLI::callback_t(take_all), wrapped(option.help));
  added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group(option.group)->required(option.required);
  added->option_text(option.value_name + ' ');
  if (option.is_flag) added->expected(0);
  if (option.repeatable && added->get_positional()) added->expected(1, -1)->allow_extra_args();
}

std::string without_double_gaps(std::string text) {
  for (std::size_t at = 0; (at = text.find("\n\n\n", at)) != text.npos;) text.erase(at, 1);
  return text;
}

std::string examples_text(const CommandEntry& entry, const Options& options) {
  std::string text = "Examples:";
  for (const std::string& line : options.examples()) {
    text.append("\n  ").append(entry.program.empty() ? "overland" : entry.program).append(" ").append(line);
  }
  return options.examples().empty() ? "" : text;
}

}  // namespace

std::optional<std::string> parse_arguments(const CommandEntry& entry, const Options& options,
                                           std::span<const std::string> words) {
  const std::string name = entry.invocation();
  CLI::App app(std::string(entry.summary) + ".\n", name);
  app.allow_windows_style_options(false);
  app.set_help_flag("-h,--help", "Print this help");
  app.get_formatter()->column_width(help_column);
  app.get_formatter()->label("Positionals", "Arguments");
  app.footer(examples_text(entry, options));
  for (const Option& option : options.list()) add_option(app, option);

  const std::string advice = "; see `" + name + " --help`";
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return without_double_gaps(app.help());
  } catch (const CLI::ArgumentMismatch&) {
    refuse(words.back() + " needs a value" + advice);  // Anywhere but at the end, an option takes the next word.
  } catch (const CLI::ParseError& error) {
    // A misspelled option explains a missing one better than the other way round.
    std::vector<std::string> unexpected = app.remaining();
    std::erase(unexpected, "--");
    refuse((unexpected.empty() ? error.what() : in_quotes(unexpected[0]) + " was not expected") + advice);
  }
  return std::nullopt;
}

}  // namespace overland::tools
