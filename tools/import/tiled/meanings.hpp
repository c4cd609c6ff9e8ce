// What a Tiled map's tiles, layers and objects say about the ground.
#pragma once
#include <map>
#include <memory>

#include "tools/import/formats.hpp"
#include "tools/import/tiled/element.hpp"

namespace overland::tools::tiled {

// The kind that the legend gives to an element's class, or else that its properties give, if any.
std::optional<Kind> stated_kind(const Element& element, const Source& source);

class Tilesets {
 public:
  Tilesets(const Element& map, const Source& source);

  // The kind that a tile states, if any. `id` is a global id, which may have flip flags.
  [[nodiscard]] std::optional<Kind> kind_of(std::uint32_t id) const;

  static constexpr std::uint32_t without_flags(std::uint32_t id) { return id & 0x0fffffff; }

 private:
  using Kinds = std::map<std::uint32_t, Kind>;

  Kinds from_legend_;
  std::map<std::uint32_t, std::shared_ptr<const Kinds>> by_first_id_;
};

}  // namespace overland::tools::tiled
