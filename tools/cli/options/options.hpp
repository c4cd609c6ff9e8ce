// A command's options, as plain data, so that only one file has to compile the parser.
#pragma once
#include <deque>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tools/cli/options/values.hpp"

namespace overland::tools {

struct Option {
  std::string names;       // "--seed", "-o,--output", or "WORLD" for a positional argument
  std::string value_name;  // empty for a flag or a positional argument
  std::string help;
  std::string group;
  std::function<void(std::string_view value)> take;  // throws a Failure, without the option's name
  bool is_flag = false;
  bool required = false;
  bool repeatable = false;
};

// Whatever is bound must outlive the parse. A target keeps its value if its option is not given.
class Options {
 public:
  // The heading in --help of the options that follow.
  void group(std::string heading) { group_ = std::move(heading); }
  // A command line for the end of --help, without the program's name.
  void example(std::string line) { examples_.push_back(std::move(line)); }

  Option& value(std::string names, std::string value_name, std::string help,
                std::function<void(std::string_view)> take);
  Option& flag(std::string names, std::string help, bool& target);
  Option& text(std::string names, std::string value_name, std::string help, std::string& target);
  Option& file(std::string names, std::string value_name, std::string help, std::filesystem::path& target);

  // A whole or real number, as the target is, from `least` to `most`.
  template <class Number>
  Option& number(std::string names, std::string value_name, std::string help, Number& target,
                 std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
    return value(std::move(names), std::move(value_name), std::move(help),
                 [&target, least, most](std::string_view text) { target = parse_number(text, least, most); });
  }

  // Whatever `parse` makes of the text.
  template <class Target, class Parse>
  Option& parsed(std::string names, std::string value_name, std::string help, Target& target, Parse parse) {
    return value(std::move(names), std::move(value_name), std::move(help),
                 [&target, parse](std::string_view text) { target = parse(text); });
  }

  // One of some names, which are static.
  template <class Target, class Choices>
  Option& choice(std::string names, std::string value_name, std::string help, Target& target, const Choices& choices) {
    return parsed(std::move(names), std::move(value_name), std::move(help), target,
                  [&choices](std::string_view text) { return parse_choice(text, choices); });
  }

  // Makes each option from `first` on, counted in `list()`, put its name in `given` when it is used.
  void watch_from(std::size_t first, std::string& given);

  [[nodiscard]] const std::deque<Option>& list() const { return list_; }
  [[nodiscard]] const std::vector<std::string>& examples() const { return examples_; }

 private:
  std::deque<Option> list_;
  std::vector<std::string> examples_;
  std::string group_ = "Options";
};

}  // namespace overland::tools
