// Characters of several bytes.
#include "tools/cli/output/utf8.hpp"

#include <array>

namespace overland::tools {

std::size_t well_formed_length(std::string_view text) {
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

void append_character(std::string& text, int code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr int leads[] = {0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[continuations] | code >> (6 * continuations));
  for (int left = continuations - 1; left >= 0; --left) text += static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
}

}  // namespace overland::tools
