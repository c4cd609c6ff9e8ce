// A record is named bytes, compressed, under a checksum that covers the name too.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "chunks/format/binary.hpp"

namespace overland::detail {

// No record is larger, sealed or unsealed.
inline constexpr std::size_t record_limit = std::size_t{1} << 28;

std::uint64_t hash_bytes(ByteSpan bytes, std::uint64_t seed);
std::uint64_t hash_text(std::string_view text);

// Whether a record is as it was sealed, under this name.
bool intact(std::string_view name, ByteSpan record);

// Keeps compressors between calls. Any thread.
class RecordCodec {
 public:
  RecordCodec();
  ~RecordCodec();

  [[nodiscard]] Bytes seal(std::string_view name, ByteSpan content) const;
  // Throws a Failure if the record is damaged, or claims more content than `limit`.
  [[nodiscard]] Bytes unseal(std::string_view name, ByteSpan record, std::size_t limit) const;

 private:
  struct Contexts;
  std::unique_ptr<Contexts> contexts_;
};

}  // namespace overland::detail
