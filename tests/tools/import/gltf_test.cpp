// glTF files, and folders of meshes.
#include <nlohmann/json.hpp>

#include "tests/tools/import/importing.hpp"

namespace overland::tools {
namespace {

using Model = nlohmann::json;

const ImportOptions by_metre{.cell_size = 1, .mesh = {.agent_radius = 0, .min_region_area = 0}};

// A square of side 1 that faces up, as a strip.
std::string square_bytes() {
  const std::array<float, 12> corners{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1};
  return {reinterpret_cast<const char*>(corners.data()), sizeof corners};
}

// Grass twice, once mirrored, and between them a child node of mud, all stretched along z.
Model scene() {
  return Model::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "scale": [1, 1, 2], "children": [1, 2]}, {"mesh": 1, "translation": [1, 0, 0]},
              {"mesh": 0, "translation": [4, 0, 0], "scale": [-1, 1, 1]}, {"mesh": 0, "translation": [9, 0, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]},
               {"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
    "materials": [{"name": "mud"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}],
    "buffers": [{"uri": "square.bin", "byteLength": 48}]})");
}

std::string glb_of(Model model) {
  model["buffers"][0].erase("uri");
  std::string text = model.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) {
    return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
  };
  return "glTF" + word(2) + word(28 + text.size() + 48) + word(text.size()) + "JSON" + text + word(48) + "BIN" + '\0' +
         square_bytes();
}

TEST_F(Importing, GltfPlacesEachInstanceOfItsSceneWithItsMaterial) {
  ImportOptions options = by_metre;
  options.legend = {"mud=7"};
  write("square.bin", square_bytes());
  EXPECT_EQ(imported("a.gltf", scene().dump(), options), "1 7 0 1/1 7 0 1");
  EXPECT_EQ(imported("a.glb", glb_of(scene()), options), "1 7 0 1/1 7 0 1");
}

TEST_F(Importing, BrokenGltfIsRefusedByName) {
  EXPECT_TRUE(refused(imported("a.gltf", scene().dump()), "square.bin"));
  write("square.bin", square_bytes());
  for (const auto& [place, value] : {std::pair("/accessors/0/count", 5),
                                     {"/accessors/0/bufferView", 3},
                                     {"/nodes/0/children/0", 0},
                                     {"/nodes/1/mesh", 8},
                                     {"/bufferViews/0/byteLength", 4800},
                                     {"/scenes/0/nodes/0", 40}}) {
    Model model = scene();
    model[Model::json_pointer(place)] = value;
    EXPECT_TRUE(refused(imported("a.gltf", model.dump()), "a.gltf: ")) << place;
  }
  EXPECT_TRUE(refused(imported("a.glb", glb_of(scene()).substr(0, 200)), "a.glb: "));
}

TEST_F(Importing, AFolderOfMeshesIsOneLevel) {
  write("a.glb", glb_of(scene()));
  write("b.obj", "v 2 0 0\nv 2 0 1\nv 3 0 1\nv 3 0 0\nf 1 2 3 4\n");
  EXPECT_EQ(outcome(folder_, by_metre), "1 1 1 1/1 1 0 1");
}

TEST_F(Importing, MeshesStandOnTheHeightmapTilesOfTheirFolder) {
  for (const char* name : {"h_0_0.r16", "h_1_0.r16"}) write(name, std::string(std::size_t{2} * 4 * 4, '\0'));
  write("roof.obj", "v 2 1 0\nv 2 1 9\nv 4 1 9\nv 4 1 0\nf 1 2 3 4\n");
  const Terrain level = import_terrain(folder_, by_metre);
  EXPECT_EQ(text_of(level, {0, 1, 7, 1}), "1 1 1 1 1 1 1");
  EXPECT_NEAR(height_at(level, {3, 1}), 1, 0.1);
  EXPECT_NEAR(height_at(level, {5, 1}), 0, 0.1);
}

}  // namespace
}  // namespace overland::tools
