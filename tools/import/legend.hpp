// What the colours, characters and names in a file stand for.
#pragma once
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <overland/terrain.hpp>

namespace overland::tools {

// Kinds to which importers give a meaning. They lie high, so that low kinds keep their usual costs.
inline constexpr Kind unknown_kind = 251;
inline constexpr Kind swamp_kind = 252;
inline constexpr Kind trees_kind = 253;
inline constexpr Kind water_kind = 254;

// A kind given by its number, as "blocked", or by one of the names, in any letter case.
std::optional<Kind> find_kind(std::string_view word, std::span<const KindInfo> names);

class Legend {
 public:
  Legend() = default;
  // Parses entries like `KEY=KIND`.
  Legend(std::span<const std::string> entries, std::span<const KindInfo> names);

  [[nodiscard]] bool empty() const { return entries_.empty() && !rest_; }
  [[nodiscard]] std::optional<Kind> find(std::string_view key) const;
  // The kind given for `*`.
  [[nodiscard]] std::optional<Kind> rest() const { return rest_; }
  [[nodiscard]] Kind kind_of_material(std::string_view name) const { return find(name).value_or(rest_.value_or(1)); }
  [[nodiscard]] const auto& entries() const { return entries_; }

 private:
  std::map<std::string, Kind, std::less<>> entries_;
  std::optional<Kind> rest_;
};

}  // namespace overland::tools
