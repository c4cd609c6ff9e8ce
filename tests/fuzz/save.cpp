// Forges one record of a save, chosen by the first byte, then loads it, and searches and edits the world.
#include "chunks/storage/record_file.hpp"
#include "tests/fuzz/forgery.hpp"

namespace overland::fuzz {
namespace {

using detail::FileRole;
using detail::RecordFile;

constexpr std::array<std::string_view, 3> record_names{"manifest", "terrain.1.0.3.0", "terrain.1.0.4.0"};

World small_world() { return require(World::create(small_terrain(), {.threads = {.count = 1}})); }

Bytes true_save() {
  World world = small_world();
  require(world.add_profile({"tank", 2, {{3, blocked}}}));
  Edits edits;
  edits.fill({500, 3, 20, 2}, 5);
  edits.remove_terrain({560, 0, 10, 4});
  edits.place_box({480, 4, 3, 3});
  edits.place_disc({520, 8}, 4, 2);
  edits.place_polygon(std::array<Vec2, 3>{{{490, -10}, {499, -8}, {493, 2}}});
  edits.enable(LinkId{1}, false);
  edits.set_wall({495, 5}, CellEdge::south);
  edits.remove_seam({{504, 2}, CellEdge::east, 1, 1});
  edits.add_link({.from = {473, -17}, .to = {1502, 2}});
  require(world.commit(edits));
  return require(world.save_to_memory());
}

void try_forgery(std::span<const std::uint8_t> input) {
  static const Bytes image = true_save();
  const RecordFile original = RecordFile::open(image, FileRole::save);
  RecordFile forgery = RecordFile::create_in_memory(FileRole::save);
  for (const std::string_view name : record_names) {
    Bytes record;
    original.read(name, record);
    forgery.write(
        name, name == record_names[input[0] % record_names.size()] ? forged(name, record, input.subspan(1)) : record);
  }
  forgery.finish();
  World world = small_world();
  require(world.load_from_memory(forgery.image(), {.replay = true}));
  use(world);
  // What was accepted must be something that can be saved and loaded again.
  if (!world.load_from_memory(require(world.save_to_memory()))) std::abort();
}

}  // namespace
}  // namespace overland::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return size == 0 ? 0 : overland::fuzz::allowing_refusal([&] { overland::fuzz::try_forgery({bytes, size}); });
}
