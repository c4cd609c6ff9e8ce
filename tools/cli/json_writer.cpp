// Writing JSON.
#include "tools/cli/json_writer.hpp"

#include <cmath>

namespace overland::tools {
namespace {

// The length of the well-formed UTF-8 character of several bytes that opens the text, or 0.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return 0;
  char32_t code = lead & (0x7F >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least_code[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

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
    } else if (const std::size_t length = character_length(text); length > 0) {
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
