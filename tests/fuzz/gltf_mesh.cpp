// Fuzzes the glTF importer, through to its layers.
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  const std::string_view text = text_of(bytes, size);
  return import_mesh_briefly(file_of(text.starts_with("glTF") ? "input.glb" : "input.gltf", text), 0.5);
}
