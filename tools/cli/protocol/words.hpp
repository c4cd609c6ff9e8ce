// The words of one line of the `run` protocol, up to a comment.
#pragma once
#include <array>
#include <string>
#include <string_view>

#include "tools/cli/options/values.hpp"

namespace overland::tools {

class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) { skip_blanks(); }

  void expect(std::string_view form) { form_ = form; }
  [[nodiscard]] bool done() const { return rest_.empty() || rest_[0] == '#'; }

  std::string_view word() {
    if (done()) refuse("too few words: write " + std::string(form_));
    // Blanks between double quotes belong to the word.
    std::size_t length = 0;
    for (bool quoted = false; length < rest_.size() && (quoted || !is_blank(rest_[length])); ++length) {
      quoted = quoted != (rest_[length] == '"');
    }
    std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    skip_blanks();
    if (taken.find('"') == taken.npos) return taken;
    std::erase(unquoted_ = taken, '"');
    return unquoted_;
  }

  // `X Y`, or one word as --from takes it.
  Cell cell() {
    const std::string_view first = word();
    if (first.find(',') != first.npos) return parse_cell(first);
    return {parse_coordinate(first), parse_coordinate(word())};
  }

  // One word of this many numbers between commas.
  template <std::size_t count>
  std::array<double, count> numbers(std::string_view form) {
    const std::string_view text = word();
    const std::vector<std::string_view> parts = split_list(text);
    if (parts.size() != count) refuse(in_quotes(text) + " is not of the form " + std::string(form));
    std::array<double, count> values{};
    for (std::size_t index = 0; index < count; ++index) values[index] = parse_number<double>(parts[index]);
    return values;
  }

  CellEdge edge() {
    static constexpr std::array<Named<CellEdge>, 2> edges{{{"east", CellEdge::east}, {"south", CellEdge::south}}};
    return parse_choice(word(), edges);
  }

  // Whether the line ends with this optional word.
  bool finish_with(std::string_view last) {
    const std::string_view rest = rest_;
    const bool present = !done() && same_ignoring_case(word(), last);
    if (!present) rest_ = rest;
    finish();
    return present;
  }

  void finish() {
    if (!done()) refuse(in_quotes(word()) + " was not expected: write " + std::string(form_));
  }

 private:
  static bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f'; }
  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_[0])) rest_.remove_prefix(1);
  }

  std::string_view rest_;
  std::string_view form_;
  std::string unquoted_;
};

}  // namespace overland::tools
