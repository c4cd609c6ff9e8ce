// Fuzzes the `run` protocol: whatever a script holds, each answer is one line of JSON with a status.
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include <nlohmann/json.hpp>

#include "chunks/base/failure.hpp"
#include "tools/cli/protocol/protocol.hpp"

namespace {

using namespace overland;

// Small, but with chunk borders, negative coordinates, two layers, a link and a large profile.
Terrain terrain() {
  Terrain made;
  made.areas = {{-8, -8, 48, 24}, {0, 0, 10, 10, 1}};
  made.read = [](const Rect& rect, std::span<Kind> kinds) {
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      const int x = rect.x + static_cast<int>(index) % rect.width;
      const int y = rect.y + static_cast<int>(index) / rect.width;
      kinds[index] = x % 6 == 3 && y % 7 != 0 ? 0 : y > 10 ? 4 : 1;
    }
    return Status{};
  };
  made.kinds = {{4, "mud", 4}};
  made.profiles = {{.name = "big", .size = 2, .wall_distance = 1}};
  made.links = {{.from = {1, 1}, .to = {2, 2, 1}, .two_way = false, .groups = 1}};
  return made;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  World world = detail::require(World::create(terrain(), {.threads = {.count = 1}}));
  std::stringbuf script(std::string(data, data + size));
  std::stringstream answers;
  tools::serve(world, {}, script, answers);
  for (std::string line; std::getline(answers, line);) {
    if (!nlohmann::json::parse(line, nullptr, false).contains("status")) std::abort();
  }
  return 0;
}
