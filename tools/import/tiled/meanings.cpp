// Reads costs from properties, and tilesets.
#include "tools/import/tiled/meanings.hpp"

#include "tools/import/words.hpp"

namespace overland::tools::tiled {
namespace {

constexpr std::int64_t last_id = Tilesets::without_flags(~0U);

Kind read_cost(std::string_view name, std::string_view value, const Element& property) {
  if (to_integer(trimmed(value)) == -1) return 0;
  if (const auto kind = find_kind(value, {})) return *kind;
  property.place().refuse("the property " + in_quotes(name) +
                          " must be a whole number from 0 to 255 or \"blocked\", not " + in_quotes(value));
}

// Nothing for a value that is not a boolean, since a game may use the name for something else.
std::optional<bool> read_flag(std::string_view value) {
  const std::string word = lower_case(trimmed(value));
  if (word == "true" || word == "1" || word == "yes") return true;
  if (word == "false" || word == "0" || word == "no") return false;
  return std::nullopt;
}

std::map<std::uint32_t, Kind> read_tileset(const Element& tileset, const Source& source) {
  std::map<std::uint32_t, Kind> kinds;
  tileset.each(Part::tile, [&](const Element& tile) {
    auto kind = stated_kind(tile, source);
    if (!kind) tile.each(Part::collision_shape, [&](const Element&) { kind = 0; });
    if (kind) kinds[static_cast<std::uint32_t>(tile.integer("id", 0, last_id))] = *kind;
  });
  return kinds;
}

}  // namespace

std::optional<Kind> stated_kind(const Element& element, const Source& source) {
  for (const char* attribute : {"class", "type"}) {
    if (const auto kind = source.legend.find(element.attribute(attribute).value_or(""))) return kind;
  }
  const std::string cost_name = lower_case(source.options.cost_property);
  std::optional<Kind> cost;
  bool blocks = false;
  bool walkable = false;
  element.each_property([&](std::string_view spelled, std::string_view value, const Element& property) {
    const std::string name = lower_case(trimmed(spelled));
    if (name == cost_name) {
      cost = read_cost(spelled, value, property);
    } else if (name == "blocked" || name == "solid" || name == "collides" || name == "collision") {
      blocks |= read_flag(value) == true;
    } else if (name == "walkable" || name == "passable") {
      blocks |= read_flag(value) == false;
      walkable |= read_flag(value) == true;
    }
  });
  if (blocks) return 0;
  return cost || !walkable ? cost : 1;
}

Tilesets::Tilesets(const Element& map, const Source& source) {
  for (const auto& [key, kind] : source.legend.entries()) {
    if (const auto id = to_integer(key); id && *id > 0 && *id <= last_id) from_legend_[*id] = kind;
  }
  std::map<std::filesystem::path, std::shared_ptr<const Kinds>> external;
  map.each(Part::tileset, [&](const Element& tileset) {
    auto& kinds = by_first_id_[static_cast<std::uint32_t>(tileset.integer("firstgid", 1, last_id))];
    const auto name = tileset.attribute("source");
    if (!name) {
      kinds = std::make_shared<const Kinds>(read_tileset(tileset, source));
      return;
    }
    const std::filesystem::path file = named_beside(source.file, *name);
    auto& known = external[identity_of(file)];
    if (!known) {
      visit_linked_file(tileset, file, [&](const Element& root) {
        if (root.role() != "tileset" && !root.role().empty()) root.place().refuse("this is not a tileset");
        known = std::make_shared<const Kinds>(read_tileset(root, source));
      });
    }
    kinds = known;
  });
}

std::optional<Kind> Tilesets::kind_of(std::uint32_t id) const {
  id = without_flags(id);
  if (const auto listed = from_legend_.find(id); listed != from_legend_.end()) return listed->second;
  auto tileset = by_first_id_.upper_bound(id);
  if (tileset == by_first_id_.begin()) return std::nullopt;
  const auto& [first, kinds] = *--tileset;
  const auto found = kinds->find(id - first);
  return found == kinds->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace overland::tools::tiled
