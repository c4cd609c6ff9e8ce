// The lines of a script, however an editor or a shell saved it.
#pragma once
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace overland::tools {

inline constexpr std::size_t script_line_limit = std::size_t{1} << 16;

// Reads UTF-8, or UTF-16 after its byte-order mark, with LF, CRLF or CR between lines. It never waits for more than
// the end of the line, so that a host can ask one question at a time.
class ScriptReader {
 public:
  explicit ScriptReader(std::streambuf& bytes) : bytes_(bytes) {}

  // Moves to the next line. False at the end.
  bool next();
  // In UTF-8, without leading blanks. Of an overlong line, only the beginning.
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] bool overlong() const { return line_.size() > script_line_limit; }
  [[nodiscard]] std::uint64_t number() const { return number_; }

 private:
  enum class Encoding { utf8, utf16_little, utf16_big };

  int next_unit();
  void append(int unit);

  std::streambuf& bytes_;
  std::string line_;
  std::uint64_t number_ = 0;
  Encoding encoding_ = Encoding::utf8;
  bool after_return_ = false;
  int high_surrogate_ = 0;
};

}  // namespace overland::tools
