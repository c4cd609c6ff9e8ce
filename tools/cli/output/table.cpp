// Figures for people.
#include "tools/cli/output/table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include "tools/cli/output/utf8.hpp"

namespace overland::tools {
namespace {

std::string three_digits(double number) { return fixed_text(number, number < 10 ? 2 : number < 100 ? 1 : 0); }

}  // namespace

void print_table(std::ostream& out, const std::vector<Row>& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], plain_text(row[column]).size());
    }
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string text = plain_text(row[column]);
      const std::string padding(widths[column] - text.size(), ' ');
      line.append(column < text_columns ? text + padding : padding + text).append("  ");
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << line << '\n';
  }
}

std::string plain_text(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = byte >= 0x20 && byte < 0x7F ? 1 : well_formed_length(text);
    shown.append(length > 0 ? std::string(text.substr(0, length))
                            : std::string{'\\', 'x', hex[byte >> 4], hex[byte & 15]});
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string fixed_text(double number, int decimals) {
  if (std::abs(number) < 0.5 * std::pow(10, -decimals)) number = 0;  // never "-0.00"
  std::array<char, 400> digits;
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals).ptr};
}

std::string count_text(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string bytes_text(std::uint64_t bytes) {
  if (bytes < 1024) return std::to_string(bytes) + " bytes";
  constexpr std::array units{" KiB", " MiB", " GiB", " TiB"};
  double size = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1024 && unit + 1 < units.size(); ++unit) size /= 1024;
  return three_digits(size) + units[unit];
}

std::string time_text(double micros) {
  if (micros < 1e3) return three_digits(micros) + " us";
  if (micros < 1e6) return three_digits(micros / 1e3) + " ms";
  return three_digits(micros / 1e6) + " s";
}

std::string cell_text(Cell cell) {
  const std::string place = std::to_string(cell.x) + ',' + std::to_string(cell.y);
  return cell.layer == 0 ? place : place + ',' + std::to_string(cell.layer);
}

std::string bounds_text(const Rect& bounds) {
  return "the world, which is " + std::to_string(bounds.width) + 'x' + std::to_string(bounds.height) + " from " +
         cell_text({bounds.x, bounds.y});
}

}  // namespace overland::tools
