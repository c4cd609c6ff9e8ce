// The maps that the methods are compared on.
#pragma once
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <overland/terrain.hpp>

namespace overland::tools::bench {

struct BenchMap {
  std::string name;
  std::function<Terrain()> load;
  std::filesystem::path scenario{};  // empty if it has none
};

using Importer = std::function<Terrain(const std::filesystem::path& file)>;

// Each file named, and the maps anywhere under each folder named, in the order of their paths. Throws a Failure for
// an input that is missing or has no map.
std::vector<BenchMap> maps_in(std::span<const std::filesystem::path> inputs, const Importer& import);

// One of each generator.
std::vector<BenchMap> generated_maps(std::int32_t side, std::uint64_t seed, Moves moves);

// Layer 0 and its default costs alone, read into memory so that a bake's time includes no parsing.
Terrain ground_in_memory(const Terrain& terrain);

}  // namespace overland::tools::bench
