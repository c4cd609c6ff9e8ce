// Writing JSON.
#include "tools/cli/output/json_writer.hpp"

#include <cmath>

#include "tools/cli/output/utf8.hpp"

namespace overland::tools {
namespace {

void append_ascii(std::string& out, char letter) {
  constexpr std::string_view hex = "0123456789abcdef";
  if (letter < 0x20 || letter == 0x7F) {
    out.append("\\u00").append({hex[letter >> 4], hex[letter & 15]});
    return;
  }
  if (letter == '"' || letter == '\\') out += '\\';
  out += letter;
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  literal("\"");
  while (!text.empty()) {
    std::size_t taken = 1;
    if (static_cast<unsigned char>(text[0]) < 0x80) {
      append_ascii(text_, text[0]);
    } else if (const std::size_t length = well_formed_length(text); length > 0) {
      text_.append(text.substr(0, length));
      taken = length;
    } else {
      text_.append("\\ufffd");
    }
    text.remove_prefix(taken);
  }
  return close('"');
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return literal("null");
  const bool ordinary = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
  const auto format = ordinary ? std::chars_format::fixed : std::chars_format::general;
  std::array<char, 32> digits;
  return literal({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr});
}

JsonWriter& JsonWriter::literal(std::string_view text) {
  if (needs_comma_) text_ += ',';
  text_.append(text);
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  literal({&bracket, 1});
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  needs_comma_ = true;
  return *this;
}

}  // namespace overland::tools
