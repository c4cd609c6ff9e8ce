// Where values enter a field other than by a step: its sources, and the ends of links.
#pragma once
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <overland/fields.hpp>

#include "runtime/field/field_tiles.hpp"

namespace overland::detail {

// One direction of a link. Values spread from its near end, which is the one towards the sources, to its far end.
struct LinkDirection {
  LinkId link = LinkId::none;
  bool reversed = false;
  Cell near;
  Cell far;
  std::uint64_t tag = 0;
  std::uint32_t ticks = 0;            // at least 1, so that no cycle of links can hold itself up
  std::uint32_t near_value = no_way;  // kept as a rim is
};

class FieldPorts {
 public:
  // Those of one chunk.
  struct Ports {
    std::vector<Source> sources;
    std::vector<LinkDirection*> near_ends;
    std::vector<const LinkDirection*> far_ends;
  };

  FieldPorts() = default;
  FieldPorts(const FieldPorts&) = delete;
  FieldPorts& operator=(const FieldPorts&) = delete;

  [[nodiscard]] const Ports& in(LayerChunk place) const;
  // Forgets the links too. Throws a Failure, and changes nothing, if a source is out of range.
  void set_sources(std::span<const FieldSource> sources);
  // Returns the chunks to be solved again: those at the near end of a new arc, or the far end of a lost one.
  std::vector<LayerChunk> set_links(const LinkTable& links, const FieldOptions& options);
  // Replaces `starts` with the sources and the reached far ends in a chunk, where they are passable.
  void starts_in(LayerChunk place, const Ground& ground, std::vector<Source>& starts) const;

 private:
  std::vector<LinkDirection> arcs_;  // by link, then direction
  std::map<LayerChunk, Ports> ports_;
  Ports none_;
};

// Throws a Failure unless the cost is from 0 to `field_cost_limit`.
std::uint32_t field_ticks(double cost);

}  // namespace overland::detail
