// Writing JSON quickly, and validly whatever bytes the text holds.
#pragma once
#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace overland::tools {

// Appends to one line, and places the commas. Reuse one, and it stops allocating.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  // Bytes that are not UTF-8 become the replacement character.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  // With as many digits as it takes to read back the same number. One that is not finite is null.
  JsonWriter& value(double number);
  JsonWriter& value(bool truth) { return literal(truth ? "true" : "false"); }
  template <std::integral Whole>
  JsonWriter& value(Whole number) {
    std::array<char, 24> digits;
    return literal({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  }

  template <class Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  void clear() {
    text_.clear();
    needs_comma_ = false;
  }

 private:
  JsonWriter& literal(std::string_view text);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);

  std::string text_;
  bool needs_comma_ = false;
};

}  // namespace overland::tools
