// The records of a world or a save, wherever they are kept, read as manifests and pages.
#pragma once
#include <functional>
#include <string>
#include <string_view>

#include "chunks/format/manifest.hpp"
#include "chunks/format/record.hpp"
#include "chunks/pages/pages.hpp"
#include "chunks/storage/record_file.hpp"

namespace overland::detail {

// Any thread may call any member. Every Failure names the origin and the record.
class Archive {
 public:
  // Returns whether there is such a record.
  using Source = std::function<bool(std::string_view name, Bytes& record)>;

  Archive(std::string origin, Source source);
  explicit Archive(RecordFile file);

  [[nodiscard]] const std::string& origin() const { return origin_; }

  // Checks the format number, and hands it and the rest of the manifest to `parse`.
  void read_manifest(const std::function<void(Reader&, std::uint32_t format)>& parse) const;
  [[nodiscard]] Manifest world_manifest() const;
  // Sealed, and intact.
  [[nodiscard]] Bytes manifest_record() const;
  [[nodiscard]] Bytes record(const PageKey& key) const;
  // Never null: a page that is missing is an error.
  [[nodiscard]] PagePtr page(const PageKey& key) const;

 private:
  [[nodiscard]] Bytes find(std::string_view name, const std::function<std::string()>& description) const;

  std::string origin_;
  Source source_;
  RecordCodec codec_;
};

// The record that `Archive::read_manifest` reads, with what `write` adds.
Bytes seal_manifest(const RecordCodec& codec, std::uint32_t format, const std::function<void(Writer&)>& write);

}  // namespace overland::detail
