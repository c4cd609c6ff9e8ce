// Fuzzes the file of profiles, kinds and links.
#include "tools/import/profiles.hpp"
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  overland::Terrain terrain{.areas = {{0, 0, 100, 100}}, .kinds = {{2, "grass", 2}}};
  return allowing_refusal([&] { apply_profiles(file_of("input.json", text_of(bytes, size)), terrain); });
}
