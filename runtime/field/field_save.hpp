// How far a field has been built, to bytes and back. A lockstep crowd's timing depends on that.
#pragma once
#include <memory>

#include "chunks/format/binary.hpp"
#include "runtime/field/field_state.hpp"

namespace overland::detail {

void write_field(Writer& writer, FieldState& field);
// A field with the world and options of `like`, on its newest version. Throws a Failure.
std::unique_ptr<FieldState> read_field(Reader& reader, const FieldState& like);

}  // namespace overland::detail
