// Finding and checking records, and saying which one is at fault.
#include "chunks/storage/archive.hpp"

#include <utility>

#include "chunks/base/failure.hpp"
#include "chunks/format/page_codec.hpp"

namespace overland::detail {

Archive::Archive(std::string origin, Source source) : origin_(std::move(origin)), source_(std::move(source)) {}

Archive::Archive(RecordFile file) : origin_(file.origin()) {
  source_ = [shared = std::make_shared<RecordFile>(std::move(file))](std::string_view name, Bytes& record) {
    try {
      const bool found = shared->read(name, record);
      if (!found || !intact(name, record)) shared->drop_cache();
      return found;
    } catch (const Failure&) {
      shared->drop_cache();
      throw;
    }
  };
}

Bytes Archive::find(std::string_view name, const std::function<std::string()>& description) const {
  Bytes record;
  bool found = false;
  try {
    found = source_(name, record);
  } catch (const Failure& failure) {
    throw Failure(failure.error().code, failure.error().message + ", while reading " + description());
  }
  if (!found) throw Failure(ErrorCode::bad_data, origin_ + ": " + description() + " is missing");
  if (!intact(name, record))
    throw Failure(ErrorCode::bad_data, origin_ + ": " + description() + " is damaged: its checksum is wrong");
  return record;
}

Bytes Archive::manifest_record() const {
  return find(manifest_name, [] { return "the manifest"; });
}

Bytes Archive::record(const PageKey& key) const {
  return find(name_of(key), [&key] { return describe(key); });
}

PagePtr Archive::page(const PageKey& key) const { return unseal_page(codec_, key, record(key), origin_); }

void Archive::read_manifest(const std::function<void(Reader&, std::uint32_t format)>& parse) const {
  const Bytes record = manifest_record();
  try {
    const Bytes content = codec_.unseal(manifest_name, record, record_limit);
    Reader in(content);
    const auto format = in.get<std::uint32_t>();
    check_format(format, origin_);
    parse(in, format);
  } catch (const Failure& failure) {
    if (failure.error().code == ErrorCode::newer_format) throw;
    throw Failure(ErrorCode::bad_data, origin_ + ": the manifest is damaged: " + failure.what());
  }
}

Manifest Archive::world_manifest() const {
  Manifest manifest;
  read_manifest([&](Reader& in, std::uint32_t format) { manifest = detail::read_manifest(in, format); });
  return manifest;
}

Bytes seal_manifest(const RecordCodec& codec, std::uint32_t format, const std::function<void(Writer&)>& write) {
  Writer out;
  out(format);
  write(out);
  return codec.seal(manifest_name, out.bytes());
}

}  // namespace overland::detail
