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
  // Throws a Failure if a source is out of range.
  explicit FieldSources(std::span<const FieldSource> sources);
  FieldSources() = default;

  [[nodiscard]] std::span<const Source> in(Square chunk) const;
  [[nodiscard]] const auto& by_chunk() const { return by_chunk_; }
  // The chunks in which the two differ, in order.
  [[nodiscard]] std::vector<Square> differences(const FieldSources& other) const;

 private:
  std::map<Square, std::vector<Source>> by_chunk_;
};

// Throws a Failure unless the cost is from 0 to `field_cost_limit`.
std::uint32_t field_ticks(double cost);

}  // namespace overland::detail
