// Fuzzes the Moving AI importer, and the detection of formats.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  return import_and_read(file_of("input.map", text_of(bytes, size)), {});
}
