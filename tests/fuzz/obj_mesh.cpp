// Fuzzes the OBJ importer, through to its layers.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  return import_mesh_briefly(file_of("input.obj", text_of(bytes, size)), size % 2 == 0 ? 0 : 0.5);
}
