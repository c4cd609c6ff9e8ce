// A crowd to bytes and back.
#pragma once
#include <memory>

#include "chunks/format/binary.hpp"
#include "runtime/crowd/crowd_state.hpp"

namespace overland::detail {

// They do what `Crowd::save` and `Crowd::restore` do, but throw a Failure.
Bytes save_crowd(CrowdState& crowd, const CrowdReferences& references);
std::unique_ptr<CrowdState> restore_crowd(SourcePtr world, ByteSpan bytes, const CrowdReferences& references);

}  // namespace overland::detail
