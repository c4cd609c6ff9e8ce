// The lines of a script.
#include "tools/cli/protocol/script_reader.hpp"

#include <streambuf>
#include <utility>

#include "tools/cli/output/utf8.hpp"

namespace overland::tools {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

}  // namespace

bool ScriptReader::next() {
  line_.clear();
  ++number_;
  int unit = next_unit();
  if (after_return_ && unit == '\n') unit = next_unit();
  for (; unit != '\n' && unit != '\r'; unit = next_unit()) {
    if (unit == end_of_input) return !line_.empty();
    if (!overlong()) append(unit);
  }
  after_return_ = unit == '\r';
  return true;
}

int ScriptReader::next_unit() {
  const int first = bytes_.sbumpc();
  if (encoding_ == Encoding::utf8 || first == end_of_input) return first;
  const int second = bytes_.sbumpc();
  if (second == end_of_input) return second;
  return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
}

void ScriptReader::append(int unit) {
  if (line_.empty() && (unit == ' ' || unit == '\t')) return;
  if (encoding_ == Encoding::utf8) {
    line_ += static_cast<char>(unit);
  } else if ((unit & 0xFC00) == 0xD800) {
    high_surrogate_ = unit;
  } else if (const int high = std::exchange(high_surrogate_, 0); high != 0 && (unit & 0xFC00) == 0xDC00) {
    append_character(line_, 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)));
  } else {
    append_character(line_, unit);
  }
  // Scripts joined end to end have a mark at the start of each.
  if (line_ == "\xEF\xBB\xBF") line_.clear();
  if (number_ == 1 && (line_ == "\xFF\xFE" || line_ == "\xFE\xFF")) {
    encoding_ = line_[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
    line_.clear();
  }
}

}  // namespace overland::tools
