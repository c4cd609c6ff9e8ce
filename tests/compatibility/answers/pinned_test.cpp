// Lockstep peers with one `algorithm_version` must get the same paths and crowds. If a change moves a hash here, raise
// that version and replace the hashes.
#include <gtest/gtest.h>

#include <bit>

#include <overland/overland.hpp>

#include "tests/support/random_grid.hpp"
#include "tests/support/world_of.hpp"

namespace overland::test {
namespace {

static_assert(algorithm_version == 2, "pin the answers of the new version");

enum class Scene { flat, linked, furnished };

struct Hash {
  void add(std::int64_t word) { value = (std::rotl(value, 23) ^ static_cast<std::uint64_t>(word)) * 0x100000001B3; }
  void add(Cell cell) {
    for (const int part : {cell.x, cell.y, cell.layer}) add(part);
  }

  std::uint64_t value = 1;
};

Grid grid_of(Scene scene, Random& random, int index, int side) {
  Grid grid = random_grid(random, all_styles[index % 6], {-70, -40, side, side * 3 / 4}, scene == Scene::flat ? 1 : 2);
  grid.moves = all_moves[index / 2 % 3];
  grid.profiles = {{.name = "large", .size = 2}};
  if (scene == Scene::linked) add_random_links(random, grid, 40);
  if (scene == Scene::furnished) furnish(random, grid);
  return grid;
}

std::uint64_t hash_of_paths(Scene scene, Algorithm algorithm, int side) {
  Hash hash;
  for (int index = 0; index < 6; ++index) {
    Random random(index);
    const Grid grid = grid_of(scene, random, index, side);
    Pathfinder finder(world_of(grid));
    Path path;
    for (int count = 0; count < 40; ++count) {
      PathStatus status = finder.find({.start = random.open_cell_in(grid),
                                       .goal = random.open_cell_in(grid),
                                       .profile = static_cast<ProfileId>(count % 7 == 0),
                                       .algorithm = algorithm,
                                       .smooth = count % 4 == 1,
                                       .first_stretch = count % 5 == 2,
                                       .nearest = count % 3 == 0,
                                       .range = count % 8 == 3 ? 4.0 : 0.0},
                                      path);
      while (status == PathStatus::first_stretch) status = finder.extend(path);
      hash.add(static_cast<int>(status));
      hash.add(std::bit_cast<std::int64_t>(path.cost()));
      for (const Cell point : path.points()) hash.add(point);
    }
  }
  return hash.value;
}

// Half of the agents follow routes, and half a field, while boxes fall among them.
std::uint64_t hash_of_crowds(Scene scene) {
  Hash hash;
  for (const int index : {1, 2, 4}) {
    Random random(index);
    const Grid grid = grid_of(scene, random, index, 120);
    World world = world_of(grid);
    Crowd crowd = detail::require(Crowd::create(world, {.schedule = Schedule::lockstep}));
    const FieldSource exit{random.open_cell_in(grid)};
    const Field field = detail::require(Field::create(world, {&exit, 1}));
    for (int count = 0; count < 120; ++count) {
      const Cell cell = random.open_cell_in(grid);
      const AgentId agent = detail::require(crowd.add({.position = {cell.x + 0.5, cell.y + 0.5}, .layer = cell.layer}));
      detail::require(count % 2 == 0 ? crowd.go_to(agent, random.open_cell_in(grid)) : crowd.follow(agent, field));
    }
    for (int tick = 0; tick < 150; ++tick) {
      Edits edits;
      if (tick % 10 == 0) edits.place_box(random.rect_in(grid, 4));
      detail::require(world.commit(edits));
      detail::require(crowd.update(0.1));
      hash.add(static_cast<std::int64_t>(crowd.checksum()));
    }
  }
  return hash.value;
}

TEST(Pinned, PathsOfTheHierarchy) {
  EXPECT_EQ(hash_of_paths(Scene::flat, Algorithm::hierarchy, 1200), 0xE8FB3A1A06B2745AU);
  EXPECT_EQ(hash_of_paths(Scene::linked, Algorithm::hierarchy, 400), 0x0C2CB89F89DBFBE4U);
  EXPECT_EQ(hash_of_paths(Scene::furnished, Algorithm::hierarchy, 400), 0xE06779907A977383U);
}

TEST(Pinned, OptimalPaths) {
  EXPECT_EQ(hash_of_paths(Scene::flat, Algorithm::optimal, 200), 0x293C908F6A96348EU);
  EXPECT_EQ(hash_of_paths(Scene::linked, Algorithm::optimal, 200), 0x2A0A9A4D98038B75U);
  EXPECT_EQ(hash_of_paths(Scene::furnished, Algorithm::optimal, 200), 0x2A61BC2564531EB9U);
}

TEST(Pinned, CrowdsInLockstep) {
  EXPECT_EQ(hash_of_crowds(Scene::flat), 0x7953E4EA82FF11B9U);
  EXPECT_EQ(hash_of_crowds(Scene::linked), 0x635C75DD8D086EBCU);
  EXPECT_EQ(hash_of_crowds(Scene::furnished), 0xDBEE0E46A61204C0U);
}

}  // namespace
}  // namespace overland::test
