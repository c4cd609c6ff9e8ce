// Parses a legend.
#include "tools/import/legend.hpp"

#include "tools/import/refusal.hpp"
#include "tools/import/words.hpp"

namespace overland::tools {

std::optional<Kind> find_kind(std::string_view word, std::span<const KindInfo> names) {
  for (const KindInfo& info : names) {
    if (!word.empty() && info.name == word) return info.kind;
  }
  const std::string lower = lower_case(trimmed(word));
  if (const auto number = to_integer(lower); number && *number >= 0 && *number <= 255)
    return static_cast<Kind>(*number);
  for (const KindInfo& info : names) {
    if (!lower.empty() && lower_case(info.name) == lower) return info.kind;
  }
  return lower == "blocked" ? std::optional<Kind>(0) : std::nullopt;
}

Legend::Legend(std::span<const std::string> entries, std::span<const KindInfo> names) {
  for (const std::string_view entry : entries) {
    const std::string about = "the legend entry " + in_quotes(entry);
    const std::size_t equals = entry.rfind('=');
    if (equals == std::string_view::npos || equals == 0) refuse_option(about + " is not like KEY=KIND");
    const auto kind = find_kind(entry.substr(equals + 1), names);
    if (!kind) refuse_option(about + " needs a kind from 0 to 255, \"blocked\", or a name from the profiles file");
    const std::string_view key = equals == 1 ? entry.substr(0, 1) : trimmed(entry.substr(0, equals));
    if (key == "*") {
      rest_ = kind;
    } else if (entries_.emplace(key == "\\*" ? "*" : key, *kind).first->second != *kind) {
      refuse_option(about + " contradicts an earlier one");
    }
  }
}

std::optional<Kind> Legend::find(std::string_view key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace overland::tools
