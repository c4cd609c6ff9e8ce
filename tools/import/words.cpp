// Splits text and reads numbers.
#include "tools/import/words.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace overland::tools {
namespace {

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (is_letter(letter)) letter |= 0x20;
  }
  return lower;
}

bool is_remark(std::string_view line) {
  const auto letters = [](char one, char next) { return is_letter(one) && is_letter(next); };
  return line.starts_with("# ") && std::ranges::adjacent_find(line, letters) != line.end() && !line.ends_with('#');
}

std::string extension_of(const std::filesystem::path& file) { return lower_case(file.extension().string()); }

std::filesystem::path named_beside(const std::filesystem::path& document, std::string_view name) {
  std::u8string portable(name.begin(), name.end());
  std::ranges::replace(portable, u8'\\', u8'/');
  return document.parent_path() / portable;
}

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code fault;
  const std::filesystem::path real = std::filesystem::canonical(file, fault);
  return fault ? file : real;
}

std::string_view take_word(std::string_view& text) {
  const auto begin = std::ranges::find_if_not(text, is_space);
  const auto end = std::find_if(begin, text.end(), is_space);
  text = {end, text.end()};
  return {begin, end};
}

std::size_t character_length(std::string_view text) {
  const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
  if (length < 2 || length > 4 || length > text.size()) return 1;
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  return std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 1;
}

std::optional<double> to_number(std::string_view text) {
  const auto number = parse_whole<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  if (const auto integer = parse_whole<std::int64_t>(text)) return integer;
  const auto number = to_number(text);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

}  // namespace overland::tools
