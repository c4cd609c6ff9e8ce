// Figures for people: aligned tables, and numbers with their units.
#pragma once
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <overland/cell.hpp>

namespace overland::tools {

using Row = std::vector<std::string>;

// The first `text_columns` are aligned to the left and the rest to the right.
void print_table(std::ostream& out, const std::vector<Row>& rows, std::size_t text_columns = 1);

// The text with control characters and stray bytes spelled out, so that it cannot drive a terminal.
std::string plain_text(std::string_view text);
std::string fixed_text(double number, int decimals);
std::string count_text(std::uint64_t count);  // 1,048,576
std::string bytes_text(std::uint64_t bytes);  // 1.5 MiB
std::string time_text(double micros);         // 12.3 us, 4.56 ms, 7.89 s
std::string cell_text(Cell cell);             // as --from takes it
std::string bounds_text(const Rect& bounds);  // the world, which is 64x64 from 0,0

}  // namespace overland::tools
