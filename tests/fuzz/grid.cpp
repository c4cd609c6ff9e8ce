// Fuzzes the CSV and text importers.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  const auto file = file_of("input.txt", text_of(bytes, size));
  import_and_read(file, {.format = Format::csv, .legend = {"wall=0"}});
  return import_and_read(file, {.format = Format::text, .invert = true});
}
