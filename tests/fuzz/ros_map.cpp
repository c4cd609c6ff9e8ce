// Fuzzes the description of a ROS map.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  file_of("map.pgm", "P2 3 1 255 0 205 254\n");
  return import_and_read(file_of("input.yaml", text_of(bytes, size)), {.format = Format::ros});
}
