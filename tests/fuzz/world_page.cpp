// Forges one record of a world, chosen by the first byte, then searches and edits that world.
#include "tests/fuzz/forgery.hpp"

namespace overland::fuzz {
namespace {

using Records = std::map<std::string, Bytes, std::less<>>;

Records bake_records() {
  const std::filesystem::path file = file_of("small.world", "");
  require(bake(small_terrain(), file, {.threads = {.count = 1}}));
  Records records;
  require(export_pages(file, [&](std::string_view name, std::span<const std::byte> bytes) {
    records[std::string(name)].assign(bytes.begin(), bytes.end());
    return Status{};
  }));
  return records;
}

void try_forgery(std::span<const std::uint8_t> input) {
  static const Records records = bake_records();
  const auto& victim = *std::next(records.begin(), input[0] % std::ssize(records));
  const Bytes forgery = forged(victim.first, victim.second, input.subspan(1));
  const auto serve = [&](std::string_view name, Bytes& bytes) -> Status {
    const auto found = records.find(name);
    if (found == records.end()) return Error{ErrorCode::bad_data, "no such page"};
    bytes = name == victim.first ? forgery : found->second;
    return {};
  };
  World world = require(World::open_pages(serve, {.threads = {.count = 1}}));
  use(world);
}

}  // namespace
}  // namespace overland::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return size == 0 ? 0 : overland::fuzz::allowing_refusal([&] { overland::fuzz::try_forgery({bytes, size}); });
}
