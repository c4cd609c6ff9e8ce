// The C API's calls that write and check world files.
#include "runtime/c/objects.hpp"
#include "runtime/c/terrain.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

namespace {

void bake_file(const Terrain& terrain, const char* file, const overland_bake_options* options,
               overland_bake_report* report) {
  const BakeReport done = require(bake(terrain, file_path(file, "file"), read_bake_options(options)));
  if (report != nullptr) *report = {done.chunks, done.chunks_built, done.file_bytes};
}

}  // namespace

overland_status overland_bake_options_init(overland_bake_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_bake(const overland_terrain* terrain, const char* file, const overland_bake_options* options,
                              overland_bake_report* report) {
  return call(__func__, [&] { bake_file(read_terrain(terrain), file, options, report); });
}

overland_status overland_bake_snapshot(const overland_snapshot* snapshot, const char* file,
                                       const overland_bake_options* options, overland_bake_report* report) {
  return call(__func__, [&] { bake_file(terrain_of(*shared(snapshot)), file, options, report); });
}

overland_status overland_verify(const overland_snapshot* snapshot, const overland_progress* progress) {
  return call(__func__, [&] {
    std::string lines;
    for (const std::string& fault : require(verify(*shared(snapshot), read_progress(progress)))) {
      lines.append(lines.empty() ? "" : "\n").append(fault);
    }
    if (!lines.empty()) throw Failure(ErrorCode::bad_data, lines);
  });
}

overland_status overland_export_pages(const char* file, overland_page_writer write, void* context) {
  return call(__func__, [&] {
    present(write, "write");
    require(export_pages(file_path(file, "file"), [&](std::string_view name, std::span<const std::byte> bytes) {
      return callback_status(write(context, std::string(name).c_str(), bytes.data(), bytes.size()), "the page writer");
    }));
  });
}
