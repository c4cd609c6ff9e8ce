// Fuzzes a scenario and its patches, which follow it in the input after a form feed.
#include "tools/import/scenario.hpp"
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace overland::fuzz;
  using namespace overland::tools;
  const std::string_view text = text_of(bytes, size);
  const std::size_t split = std::min(text.find('\f'), size);
  file_of("input.patch", text.substr(split));
  return allowing_refusal([&] { read_scenario(file_of("input.scen", text.substr(0, split))); });
}
