// A save brings back every kind of change, on its own world or replayed on a patched one.
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

Grid linked_grid() {
  Grid grid({0, 0, 200, 20}, 1);
  grid.links = {{.from = {1, 1}, .to = {2, 2}}, {.from = {3, 3}, .to = {4, 4}}, {.from = {5, 5}, .to = {6, 6}}};
  return grid;
}

CommitReport change_everything(World& world) {
  require(world.add_profile({"tank", 2}));
  return commit(world, [](Edits& edits) {
    edits.fill({120, 0, 20, 1}, 3);
    edits.set({9, 9}, 1);
    edits.place_disc({130, 0}, 3, 7);
    edits.remove_terrain({190, 0, 10, 20});
    edits.add_terrain({-2, 0, 2, 1}, std::array<Kind, 2>{4, 5});
    edits.enable(LinkId{1}, false);
    edits.remove(LinkId{2});
    edits.add_link({.from = {0, 0}, .to = {180, 0}, .profiles = 0b10, .tag = 42});
  });
}

TEST(Saves, BringBackEveryKindOfChange) {
  const Folder folder;
  const std::filesystem::path file = baked(linked_grid(), folder / "land.world");
  const std::vector<std::byte> baked_bytes = bytes_in(file);
  World world = require(World::open(file, alone()));
  const CommitReport changes = change_everything(world);
  require(world.save(folder / "game.save"));
  EXPECT_TRUE(bytes_in(folder / "game.save") == require(world.save_to_memory()));
  EXPECT_TRUE(fails_with(world.save(file), ErrorCode::invalid_argument, "never written"));
  EXPECT_TRUE(bytes_in(file) == baked_bytes);
  EXPECT_EQ(folder.files(), 2);

  World again = require(World::open(file, alone()));
  EXPECT_EQ(require(again.load(folder / "game.save")).version, 1U);
  const Snapshot snapshot = again.snapshot();
  EXPECT_EQ(snapshot.info().bounds, (Rect{-2, 0, 192, 20}));
  EXPECT_EQ(kinds_in(snapshot, snapshot.info().bounds), kinds_in(world.snapshot(), snapshot.info().bounds));
  EXPECT_EQ(snapshot.links(), world.snapshot().links());
  EXPECT_EQ(snapshot.profile("tank"), ProfileId{1});
  EXPECT_TRUE(require(again.save_to_memory()) == bytes_in(folder / "game.save"));

  const CommitReport later = commit(again, [&](Edits& edits) {
    edits.remove(changes.obstacles.at(0));
    edits.place_box({0, 0, 1, 1});
    edits.add_link({});
  });
  EXPECT_EQ(kind_at(again, {130, 0}), 3);
  EXPECT_GT(later.obstacles.at(0), changes.obstacles[0]);
  EXPECT_GT(later.links.at(0), changes.links.at(0));
}

TEST(Saves, RollBackAndReportOnlyWhatDiffers) {
  World world = world_of(linked_grid());
  set(world, {1, 1}, 0);
  const std::vector<std::byte> checkpoint = require(world.save_to_memory());
  const auto links = world.snapshot().links();
  const ObstacleId undone = change_everything(world).obstacles.at(0);
  const Path path = path_in(world.snapshot(), {.start = {10, 10}, .goal = {20, 10}, .profile = ProfileId{1}});

  require(world.load_from_memory(checkpoint));
  EXPECT_EQ(world.snapshot().info().bounds, linked_grid().area);
  EXPECT_EQ(world.snapshot().links(), links);
  EXPECT_EQ(world.snapshot().profile("tank"), std::nullopt);
  EXPECT_FALSE(world.still_valid(path));
  EXPECT_GT(commit(world, [](Edits& edits) { edits.place_box({70, 3, 1, 1}); }).obstacles.at(0), undone);
  EXPECT_EQ(require(world.load_from_memory(checkpoint)).changed_chunks, (std::vector<Rect>{{64, 0, 32, 32}}));
}

TEST(Saves, OfAnotherWorldAreRefusedByNameUnlessReplayed) {
  const Folder folder;
  World first = require(World::open(baked(linked_grid(), folder / "first.world"), alone()));
  const CommitReport changes = change_everything(first);
  require(first.save(folder / "game.save"));
  EXPECT_TRUE(world_of(linked_grid()).load(folder / "game.save"));

  Grid grid = linked_grid();
  grid.fill({0, 8, 200, 2}, 6);
  grid.links.insert(grid.links.begin(), {.from = {7, 7}, .to = {8, 8}});
  grid.profiles = {{"boat"}};
  World patched = require(World::open(baked(grid, folder / "patched.world"), alone()));
  EXPECT_TRUE(fails_with(patched.load(folder / "game.save"), ErrorCode::wrong_world, "first.world"));
  EXPECT_EQ(patched.snapshot().version(), 0U);

  require(patched.load(folder / "game.save", {.replay = true}));
  EXPECT_EQ(kinds_in(patched.snapshot(), {8, 9, 3, 1}), (std::vector<Kind>{6, 1, 6}));
  EXPECT_EQ(kind_at(patched, {130, 0}), 7);
  EXPECT_EQ(patched.snapshot().profile("tank"), ProfileId{2});
  const auto links = patched.snapshot().links();
  ASSERT_EQ(links.size(), 4U);
  EXPECT_EQ(links[0].second, grid.links[0]);
  EXPECT_FALSE(links[1].second.enabled);
  EXPECT_EQ(links[2].first, LinkId{4});
  EXPECT_EQ(links[3].first, changes.links.at(0));
  EXPECT_EQ(links[3].second.profiles, 0b100U);
  EXPECT_EQ(faults_in(patched), no_faults);
}

TEST(Saves, AndWorldsAreNotTakenForEachOther) {
  const Folder folder;
  World world = require(World::open(baked(linked_grid(), folder / "land.world"), alone()));
  require(world.save(folder / "game.save"));
  EXPECT_TRUE(fails_with(world.load(folder / "land.world"), ErrorCode::bad_data, "land.world: not an overland save"));
  EXPECT_TRUE(fails_with(World::open(folder / "game.save"), ErrorCode::bad_data, "game.save: not an overland world"));
  EXPECT_TRUE(fails_with(world.load(folder / "none.save"), ErrorCode::io, "none.save"));
  EXPECT_TRUE(fails_with(world.load_from_memory({}), ErrorCode::bad_data));
}

TEST(Saves, ThatAreDamagedLoadWholeOrNotAtAll) {
  World world = world_of(linked_grid());
  change_everything(world);
  const std::vector<std::byte> whole = require(world.save_to_memory());
  const Rect bounds = world.snapshot().info().bounds;
  const std::vector<Kind> kinds = kinds_in(world.snapshot(), bounds);
  int refused = 0;
  for (std::size_t place = 0; place < whole.size(); ++place) {
    if (whole[place] == std::byte{0}) continue;
    std::vector<std::byte> damaged = whole;
    damaged[place] ^= std::byte{1} << place % 8;
    if (!world.load_from_memory(damaged)) ++refused;
    if (place % 16 == 0) refused += world.load_from_memory(std::span(whole).first(place)) ? 0 : 1;
    ASSERT_TRUE(kinds_in(world.snapshot(), bounds) == kinds) << place;
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace overland::test
