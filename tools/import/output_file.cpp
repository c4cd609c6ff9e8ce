// Writes a draft beside the target, and renames it.
#include "tools/import/output_file.hpp"

#include <cerrno>
#include <random>
#include <utility>

#include "tools/import/refusal.hpp"

namespace overland::tools {

OutputFile::OutputFile(std::filesystem::path target) : target_(std::move(target)), destination_(target_) {
  std::error_code fault;
  const auto status = std::filesystem::status(target_, fault);
  if (std::filesystem::is_directory(status)) fail(EISDIR);
  if (std::filesystem::is_other(status)) {
    stream_ = std::fopen(target_.string().c_str(), "wb");
  } else {
    if (auto real = std::filesystem::canonical(target_, fault); !fault) destination_ = std::move(real);
    draft_ = destination_.parent_path() / (".overland-" + std::to_string(std::random_device{}()) + ".part");
    stream_ = std::fopen(draft_.string().c_str(), "wbx");
  }
  if (stream_ == nullptr) fail(errno);
  if (std::filesystem::is_regular_file(status)) std::filesystem::permissions(draft_, status.permissions(), fault);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  std::error_code ignored;
  if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

void OutputFile::commit() {
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
  if (draft_.empty()) return;
  std::error_code fault;
  std::filesystem::rename(draft_, destination_, fault);
  if (fault) fail(fault.default_error_condition().value());
  draft_.clear();
}

void OutputFile::fail(int error_number) const {
  Location{target_}.refuse("cannot be written: " + std::generic_category().message(error_number), ErrorCode::io);
}

}  // namespace overland::tools
