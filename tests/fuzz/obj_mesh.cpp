// Fuzzes the OBJ importer, through to its layers.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  return import_and_read(file_of("input.obj", text_of(bytes, size)),
                         {.format = Format::mesh, .cell_size = 0.5, .mesh = {.agent_radius = size % 2 == 0 ? 0 : 0.5}});
}
