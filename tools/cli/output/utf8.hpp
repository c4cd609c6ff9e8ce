// Characters of several bytes.
#pragma once
#include <cstddef>
#include <string>
#include <string_view>

namespace overland::tools {

// The length of the well-formed UTF-8 character of several bytes that opens the text, or 0. The text is not empty.
std::size_t well_formed_length(std::string_view text);
void append_character(std::string& text, int code);

}  // namespace overland::tools
