// Meshes become layers that connect just where an agent can walk.
#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "tests/support/oracle.hpp"
#include "tests/tools/import/importing.hpp"

namespace overland::tools {
namespace {

// A rectangle that faces up, and rises by `rise` along x.
std::string slab(double x, double z, double width, double depth, double y, double rise = 0) {
  std::ostringstream text;
  text << "v " << x << ' ' << y << ' ' << z << "\nv " << x << ' ' << y << ' ' << z + depth << "\nv " << x + width << ' '
       << y + rise << ' ' << z + depth << "\nv " << x + width << ' ' << y + rise << ' ' << z << "\nf -4 -3 -2 -1\n";
  return text.str();
}

test::Grid grid_of(const Terrain& terrain) {
  test::Grid grid(terrain.areas[0], 0, std::ssize(terrain.areas));
  for (const Rect& area : terrain.areas) {
    int index = 0;
    for (const Kind kind : kinds_of(terrain, area)) {
      grid.set({area.x + index % area.width, area.y + index / area.width, area.layer}, kind);
      ++index;
    }
  }
  for (const Seam& seam : terrain.seams) grid.add_seam(seam);
  grid.walls.resize(grid.kinds.size());
  for (const Rect& area : terrain.areas) {
    std::vector<std::uint8_t> walls(static_cast<std::size_t>(area.width) * area.height);
    if (terrain.read_walls) detail::require(terrain.read_walls(area, walls));
    for (int index = 0; index < std::ssize(walls); ++index)
      grid.walls[grid.index_of({area.x + index % area.width, area.y + index / area.width, area.layer})] = walls[index];
  }
  return grid;
}

bool connects(const Terrain& terrain, Cell from, Cell to) {
  return test::Oracle(grid_of(terrain)).distance(from, to) != test::no_path;
}

TEST_F(Importing, StairsJoinTwoFloorsAlongOneSeam) {
  const Terrain house = import_terrain(OVERLAND_DATA "/house.obj");
  ASSERT_EQ(house.areas.size(), 2);
  EXPECT_EQ(house.placement.cell_size, 0.25);
  EXPECT_NEAR(height_at(house, {8, 26, 0}), 0, 1e-5);
  EXPECT_NEAR(height_at(house, {8, 26, 1}), 3, 1e-5);
  const double upstairs = test::Oracle(grid_of(house)).distance({8, 26, 0}, {8, 26, 1});
  EXPECT_TRUE(upstairs > 60 && upstairs < 100) << upstairs;
  EXPECT_TRUE(house.links.empty());
  EXPECT_TRUE(!house.seams.empty() && house.seams.size() <= 10) << house.seams.size();
  const Terrain unclimbable = import_terrain(OVERLAND_DATA "/house.obj", {.mesh = {.step_height = 0.2}});
  EXPECT_FALSE(connects(unclimbable, {8, 26, 0}, {8, 26, 1}));
}

TEST_F(Importing, MeshesRespectTheAgentsMeasures) {
  const auto crosses = [&](const std::string& middle, double far_height, const ImportOptions& options) {
    const Terrain terrain =
        import_terrain(write("a.obj", slab(0, 0, 4, 4, 0) + middle + slab(8, 0, 4, 4, far_height)), options);
    return connects(terrain, {8, 8}, {40, 8});
  };
  EXPECT_TRUE(crosses(slab(4, 0, 4, 4, 0, 4), 4, {}));
  EXPECT_FALSE(crosses(slab(4, 0, 4, 4, 0, 4), 4, {.max_slope = 40}));
  EXPECT_TRUE(crosses(slab(4, 1, 4, 1.5, 0), 0, {}));
  EXPECT_FALSE(crosses(slab(4, 1, 4, 1.5, 0), 0, {.mesh = {.agent_radius = 1}}));
  const std::string tunnel = slab(4, 0, 4, 4, 0) + slab(5, 0, 1, 4, 1.5);
  EXPECT_FALSE(crosses(tunnel, 0, {}));
  EXPECT_TRUE(crosses(tunnel, 0, {.mesh = {.agent_height = 1}}));
  const std::string lava = "usemtl hot lava\n" + slab(4, 0, 4, 4, 0) + "usemtl rock\n";
  EXPECT_FALSE(crosses(lava, 0, {.legend = {"hot lava=blocked"}}));
  EXPECT_EQ(text_of(import_terrain(folder_ / "a.obj", {.legend = {"hot lava=9"}}), {30, 8, 5, 1}).substr(0, 1), "9");
}

TEST_F(Importing, SmallRegionsAreDropped) {
  const std::string mesh = slab(0, 0, 3, 1, 0) + slab(5, 0, 1, 1, 0);
  EXPECT_EQ(imported("a.obj", mesh, {.cell_size = 1, .mesh = {.agent_radius = 0, .min_region_area = 3}}),
            "1 1 1 0 0 0");
  EXPECT_EQ(imported("a.obj", mesh, {.cell_size = 1, .mesh = {.agent_radius = 0, .min_region_area = 0}}),
            "1 1 1 0 0 1");
}

TEST_F(Importing, NoStepOnALayerOrOverASeamIsHigherThanTheAgentCanClimb) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    std::string mesh = slab(0, 0, 20, 20, 0);
    for (int i = 0; i < 25; ++i) {
      const auto part = [&](unsigned count) { return static_cast<double>(random() % count); };
      const std::array<double, 6> p{part(12), part(15), 4 + part(5), 2 + part(4), part(3) * 2.5, part(2) * 2.5};
      mesh += slab(p[0], p[1], p[2], p[3], p[4], p[5]);
    }
    const Terrain terrain = import_terrain(write("a.obj", mesh), {.cell_size = 0.5, .mesh = {.agent_radius = 0}});
    const test::Oracle oracle(grid_of(terrain));
    ASSERT_FALSE(terrain.seams.empty()) << seed;
    for (std::size_t index = 0; index < oracle.grid().kinds.size(); ++index) {
      const Cell cell = oracle.grid().cell_at(index);
      if (!oracle.open(cell)) continue;
      for (const std::optional<Cell>& next : {oracle.ends_of_step(cell, 1, 0)[0], oracle.ends_of_step(cell, 0, 1)[0]}) {
        if (!next) continue;
        // A step, the slope of a ramp over one cell, and the rounding of both heights.
        ASSERT_LE(std::abs(height_at(terrain, cell) - height_at(terrain, *next)), 0.4 + 0.32 + 0.2) << seed;
      }
    }
  }
}

TEST_F(Importing, ObjFilesReadAlikeHoweverTheyAreSaved) {
  ImportOptions options{.cell_size = 1, .mesh = {.agent_radius = 0}};
  const std::string concave =
      "mtllib none.mtl\nv 0 0 0\nv 0 0 3\nv 1.5 0 3\nv 1.5 0 1.5\nv 4 0 1.5\nv 4e0 0 0 # last\nvn 0 1 0\n"
      "f 1//1 2//1 3//1 \\\n4//1 5//1 6//1\n";
  for (const auto& text : as_people_save(concave))
    EXPECT_EQ(imported("a.obj", text, options), "1 1 1 1/1 1 1 1/1 1 0 0");
  options.mesh.up = UpAxis::z;
  const Terrain turned = import_terrain(write("a.obj", "v 1 1 7\nv 4 1 7\nv 4 3 7\nv 1 3 7\nf 1 2 3 4\n"), options);
  EXPECT_TRUE(turned.placement == (Placement{{1, 3}, 1, true}));
  EXPECT_NEAR(height_at(turned, {2, 1}), 7, 1e-5);
}

TEST_F(Importing, ConcaveFacesKeepTheirShapeWhereverTheyLieAndStart) {
  const auto check = [&](std::vector<Vec2> corners, const std::string& expected) {
    for (std::size_t start = 0; start < corners.size(); ++start) {
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
      for (const double shift : {0, -50, 100}) {
        std::string face = "f";
        std::string vertices;
        for (std::size_t i = 0; i < corners.size(); ++i) {
          vertices += "v " + std::to_string(corners[i].x + shift) + " 0 " + std::to_string(corners[i].y - shift) + "\n";
          face += " " + std::to_string(i + 1);
        }
        EXPECT_EQ(imported("a.obj", vertices + face, {.cell_size = 1, .mesh = {.agent_radius = 0}}), expected);
      }
    }
  };
  check({{0, 0}, {0, 2.5}, {0.5, 2.5}, {0.5, 0.5}, {3.5, 0.5}, {3.5, 2.5}, {3.75, 2.5}, {3.75, 0}, {2, 0}},
        "1 1 1 1/1 0 0 1/1 0 0 1");
  check({{0, 0}, {0, 2.9}, {0.3, 0.3}, {2.9, 0}}, "1 1 1/1 0 0/1 0 0");
}

TEST_F(Importing, BadMeshesAreRefusedByLineAndCause) {
  EXPECT_TRUE(refused(imported("a.obj", "v 0 0 0\nv 1,5 0 0\n"), "line 2: a vertex needs three numbers"));
  EXPECT_TRUE(refused(imported("a.obj", "v nan 0 0\n"), "line 1"));
  EXPECT_TRUE(refused(imported("a.obj", slab(0, 0, 4, 4, 0) + "f 1 2 9\n"), "line 6: the face uses vertex 9"));
  EXPECT_TRUE(refused(imported("a.obj", slab(0, 0, 4, 4, 0) + "f 1 2 -9\n"), "line 6"));
  EXPECT_TRUE(refused(imported("a.obj", "v 0 0 0\n"), "no faces"));
  EXPECT_TRUE(refused(imported("a.obj", slab(0, 0, 1e9, 1e9, 0)), "raise --cell-size"));
  EXPECT_TRUE(refused(imported("a.obj", slab(0, 0, 4, 4, 0, 1e6)), "for the cell height"));
  EXPECT_TRUE(refused(imported("a.obj", slab(0, 0, -4, 4, 0)), "face upward"));
  std::string tower;
  for (int floor = 0; floor < 63; ++floor) tower += slab(0, 0, 4, 4, 3 * floor);
  EXPECT_TRUE(refused(imported("a.obj", tower), "62 floors"));
}

}  // namespace
}  // namespace overland::tools
