// Fuzzes the PNG, PGM and RAW decoders, under each meaning of a pixel.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  const auto file = file_of("input.png", text_of(bytes, size));
  import_and_read(file, {.format = Format::image});
  import_and_read(file, {.format = Format::image, .pixels = Pixels::cost});
  import_and_read(file, {.format = Format::image, .legend = {"#ffffff=1", "*=0"}});
  import_and_read(file, {.format = Format::heightmap});
  return import_and_read(file_of("input.raw", text_of(bytes, size)), {.heightmap = {.raw_width = 3}});
}
