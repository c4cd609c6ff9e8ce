// Builds a document from the events of nlohmann's parser, whose own tree has neither lines nor limits.
#include "tools/import/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/import/input_file.hpp"
#include "tools/import/limits.hpp"
#include "tools/import/words.hpp"

namespace overland::tools {
namespace {

// Lets the builder see how far the parser has read.
class TextBuffer : public std::streambuf {
 public:
  explicit TextBuffer(std::string& text) : counted_(text.data()) { setg(counted_, counted_, counted_ + text.size()); }

  // The parser looks one character ahead, so the last one read is left out.
  std::int32_t line() {
    for (; counted_ + 1 < gptr(); ++counted_) line_ += *counted_ == '\n';
    return line_;
  }

 private:
  char* counted_;
  std::int32_t line_ = 1;
};

// Spreadsheets and scripts put numbers between quotation marks, so those count too.
bool may_be_number(const Json& value) {
  return value.type() == Json::Type::number || value.type() == Json::Type::string;
}

}  // namespace

class JsonBuilder {
 public:
  JsonBuilder(const std::filesystem::path& file, TextBuffer& buffer) : file_(file), buffer_(buffer) {}
  Json take() { return std::move(root_); }

  bool null() { return add(Json::Type::null, "null"); }
  bool boolean(bool value) { return add(Json::Type::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Json::Type::number, std::to_string(value)); }
  bool number_float(double, const std::string& text) { return pack(to_integer(text)) || add(Json::Type::number, text); }
  bool string(std::string& text) { return pack(to_integer(text)) || add(Json::Type::string, std::move(text)); }
  bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Json::Type::object); }
  bool start_array(std::size_t) { return open(Json::Type::array); }
  bool end_array() { return close(); }

  bool number_unsigned(std::uint64_t value) {
    return (value <= 0xffffffff && pack(static_cast<std::int64_t>(value))) ||
           add(Json::Type::number, std::to_string(value));
  }

  bool key(std::string& text) {
    key_ = std::move(text);
    return true;
  }

  bool end_object() {
    std::vector<const Json*> members;
    for (const Json& member : open_.back()->children_) members.push_back(&member);
    std::ranges::stable_sort(members, {}, &Json::key_);
    const auto twice = std::ranges::adjacent_find(members, {}, &Json::key_);
    if (twice != members.end()) twice[1]->place().refuse(in_quotes(twice[1]->key_) + " is given twice");
    return close();
  }

  bool parse_error(std::size_t, const std::string&, const std::exception& fault) {
    std::string_view cause = fault.what();
    for (const std::string_view preamble : {"] ", " - "}) {
      if (const auto at = cause.find(preamble); at != std::string_view::npos) cause.remove_prefix(at + preamble.size());
    }
    const bool closes_early = cause.starts_with("unexpected '}'") || cause.starts_with("unexpected ']'");
    place().refuse("bad JSON: " + printable(cause) + (closes_early ? "; is there a comma too many?" : ""));
  }

 private:
  Location place() { return {file_, buffer_.line()}; }

  Json& latest() { return open_.empty() ? root_ : open_.back()->children_.back(); }

  bool pack(std::optional<std::int64_t> value) {
    if (open_.empty() || !open_.back()->packed_ || !value || *value < 0 || *value > 0xffffffff) return false;
    open_.back()->packed_->push_back(static_cast<std::uint32_t>(*value));
    return true;
  }

  bool add(Json::Type type, std::string text) {
    constexpr std::size_t inherited_key_bytes = 15;  // An item's key is only for messages, and must not cost memory.
    place().check_limit(++values_, limits::document_nodes, "JSON values");
    if (!open_.empty()) {
      Json& parent = *open_.back();
      parent.children_.emplace_back().key_ =
          parent.type_ == Json::Type::object ? std::move(key_) : parent.key_.substr(0, inherited_key_bytes);
    }
    Json& value = latest();
    value.file_ = &file_;
    value.line_ = buffer_.line();
    value.type_ = type;
    value.text_ = std::move(text);
    return true;
  }

  bool open(Json::Type type) {
    place().check_limit(std::ssize(open_) + 1, limits::nesting, "levels of nesting");
    add(type, {});
    Json& value = latest();
    if (type == Json::Type::array && value.key_ == "data")
      value.packed_ = std::make_unique<std::vector<std::uint32_t>>();
    open_.push_back(&value);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  const std::filesystem::path& file_;
  TextBuffer& buffer_;
  Json root_;
  std::vector<Json*> open_;
  std::string key_;
  std::int64_t values_ = 0;
};

Json Json::read(const std::filesystem::path& file) {
  std::string text = TextFile(file).rest(limits::document_bytes);
  TextBuffer buffer(text);
  std::istream stream(&buffer);
  JsonBuilder builder(file, buffer);
  nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return builder.take();
}

void Json::must_be(const std::string& what) const {
  const std::string found = type_ == Type::array    ? "a list"
                            : type_ == Type::object ? "an object"
                            : type_ == Type::string ? in_quotes(text_)
                                                    : printable(text_, 48);
  place().refuse((key_.empty() ? "the value" : in_quotes(key_)) + " must be " + what + ", not " + found);
}

const std::string& Json::string() const {
  if (type_ != Type::string) must_be("text");
  return text_;
}

bool Json::boolean() const {
  const std::string word = lower_case(text_);
  if (word != "true" && word != "false" && word != "1" && word != "0") must_be("true or false");
  return word == "true" || word == "1";
}

double Json::number(double least, double most) const {
  const auto value = may_be_number(*this) ? to_number(trimmed(text_)) : std::nullopt;
  if (value && *value >= least && *value <= most) return *value;
  std::ostringstream range;
  range << "a number from " << least << " to " << most;
  must_be(range.str());
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
  const auto value = may_be_number(*this) ? to_integer(trimmed(text_)) : std::nullopt;
  if (value && *value >= least && *value <= most) return *value;
  must_be("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

std::span<const Json> Json::items() const {
  if (type_ != Type::array) must_be("a list");
  return children_;
}

std::span<const Json> Json::members() const {
  if (type_ != Type::object) must_be("an object");
  return children_;
}

std::span<const std::uint32_t> Json::packed_items() const {
  if (!packed_) must_be("a list");
  if (!children_.empty()) children_[0].must_be("a list of whole numbers from 0 to 4294967295");
  return *packed_;
}

const Json* Json::find(std::string_view key) const {
  for (const Json& member : members()) {
    if (member.type_ != Type::null && member.key_.size() == key.size() && lower_case(member.key_) == key)
      return &member;
  }
  return nullptr;
}

const Json& Json::at(std::string_view key) const {
  const Json* member = find(key);
  if (member == nullptr) place().refuse(in_quotes(key) + " is missing");
  return *member;
}

void Json::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const Json& member : members()) {
    const std::string key = lower_case(member.key_);
    const bool remark = key.starts_with('$') || key.starts_with('_') || key.starts_with("comment") ||
                        key.starts_with("note") || key.starts_with("remark") || key == "description";
    if (remark || std::ranges::find(keys, key) != keys.end()) continue;
    std::string known;
    for (const std::string_view allowed : keys) known += (known.empty() ? "" : ", ") + std::string(allowed);
    member.place().refuse(in_quotes(member.key_) + " is not known here; expected one of: " + known);
  }
}

}  // namespace overland::tools
