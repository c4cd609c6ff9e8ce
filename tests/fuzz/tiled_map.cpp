// Fuzzes the Tiled importer, in both syntaxes.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  return import_and_read(file_of("input.tmx", text_of(bytes, size)), {.format = Format::tiled});
}
