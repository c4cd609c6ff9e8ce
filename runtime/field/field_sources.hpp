// The sources of a field, by chunk.
#pragma once
#include <map>
#include <span>
#include <vector>

#include <overland/fields.hpp>

#include "chunks/kernel/chunk_field.hpp"

namespace overland::detail {

class FieldSources {
 public:
  // Throws a Failure, and changes nothing, if a source is out of range.
  void assign(std::span<const FieldSource> sources);
  [[nodiscard]] std::span<const Source> in(Square chunk) const;

 private:
  std::map<Square, std::vector<Source>> by_chunk_;
};

// Throws a Failure unless the cost is from 0 to `field_cost_limit`.
std::uint32_t field_ticks(double cost);

}  // namespace overland::detail
