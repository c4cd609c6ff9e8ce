// The rules at the top of overland.h: handles, structs that grow, buffers and messages.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstring>
#include <string>

#include "tests/runtime/c/scene.hpp"

namespace overland::test {
namespace {

TEST(CHandles, AClosedOneStaysBadWhenOthersAreOpened) {
  overland_edits* first = nullptr;
  must(overland_edits_create(&first));
  must(overland_close(first));
  for (int i = 0; i < 1000; ++i) {
    overland_edits* next = nullptr;
    must(overland_edits_create(&next));
    ASSERT_EQ(overland_edits_clear(first), OVERLAND_BAD_HANDLE);
    must(overland_close(next));
  }
  EXPECT_STREQ(overland_last_error(), "overland_edits_clear: the overland_edits is closed, or was never open");
  EXPECT_EQ(overland_close(first), OVERLAND_BAD_HANDLE);
  EXPECT_EQ(overland_close(nullptr), OVERLAND_OK);
}

TEST(CHandles, OneOfAnotherTypeIsNamed) {
  const Scene scene;
  EXPECT_EQ(overland_world_evict(reinterpret_cast<overland_world*>(scene.path)), OVERLAND_BAD_HANDLE);
  EXPECT_STREQ(overland_last_error(), "overland_world_evict: the overland_world is really an overland_path");
}

TEST(CHandles, AFailedOpenGivesNullAndNamesTheFile) {
  const Scene scene;
  overland_world* world = scene.world;
  EXPECT_EQ(overland_world_open("no such földer/a.world", nullptr, &world), OVERLAND_IO);
  EXPECT_EQ(world, nullptr);
  EXPECT_NE(std::strstr(overland_last_error(), "no such földer/a.world"), nullptr) << overland_last_error();
}

TEST(CHandles, WhatIsMadeFromAWorldOutlivesIt) {
  const Scene scene;
  must(overland_close(scene.world));
  overland_path_info info;
  must(overland_pathfinder_find(scene.finder, &scene.query, scene.path, &info));
  EXPECT_EQ(info.status, OVERLAND_PATH_FOUND);
  EXPECT_EQ(overland_crowd_update(scene.crowd, 0.1), OVERLAND_OK);
}

TEST(CHandles, ACallbackCannotEnterTheObjectThatCalledItButMayCloseIt) {
  struct Context {
    Scene scene;
    overland_status reentry = OVERLAND_OK;
  } context;
  overland_query query = context.scene.query;
  query.algorithm = OVERLAND_ALGORITHM_ASTAR;
  query.context = &context;
  query.custom_heuristic = [](void* opaque, const overland_cell*) {
    auto& [scene, reentry] = *static_cast<Context*>(opaque);
    if (reentry == OVERLAND_OK) {
      reentry = overland_pathfinder_find(scene.finder, &scene.query, scene.path, nullptr);
      overland_close(scene.finder);
    }
    return 0.0;
  };
  overland_path_info info;
  must(overland_pathfinder_find(context.scene.finder, &query, context.scene.path, &info));
  EXPECT_EQ(info.status, OVERLAND_PATH_FOUND);
  EXPECT_EQ(context.reentry, OVERLAND_BUSY);
}

TEST(CHandles, ABatchRefusesOnePathTwice) {
  const Scene scene;
  const overland_query queries[] = {scene.query, scene.query};
  overland_path* const paths[] = {scene.path, scene.path};
  EXPECT_EQ(overland_pathfinder_find_all(scene.finder, queries, paths, 2), OVERLAND_BUSY);
  EXPECT_EQ(overland_pathfinder_find_all(scene.finder, queries, paths, 1), OVERLAND_OK);
}

TEST(COptions, AShorterStructGetsDefaultsForWhatItLacks) {
  const Scene scene;
  overland_query query;
  std::memset(&query, 0xFF, sizeof query);
  must(overland_query_init(&query, offsetof(overland_query, range)));
  EXPECT_EQ(query.goal_count, SIZE_MAX) << "init wrote beyond the size that it was given";
  query.goal = {9, 0, 0};
  overland_path_info info;
  must(overland_pathfinder_find(scene.finder, &query, scene.path, &info));
  EXPECT_EQ(info.cost, 9);
}

TEST(COptions, ALongerStructServesUnlessItSetsAnUnknownField) {
  const Scene scene;
  struct Later {
    overland_query query;
    std::uint64_t novelty = 7;
  } later[2];
  for (int i = 0; i < 2; ++i) {
    must(overland_query_init(&later[i].query, sizeof(Later)));
    later[i].query.goal = {5 + i, 0, 0};
  }
  const Scene other;
  overland_path* const paths[] = {other.path, scene.path};
  must(overland_pathfinder_find_all(scene.finder, &later[0].query, paths, 2));
  overland_path_info info;
  must(overland_path_get_info(scene.path, &info));
  EXPECT_EQ(info.cost, 6);

  later[0].novelty = 1;
  EXPECT_EQ(overland_pathfinder_find(scene.finder, &later[0].query, scene.path, nullptr), OVERLAND_INVALID_ARGUMENT);
}

TEST(COptions, AStructThatWasNotSetUpIsRefused) {
  const Scene scene;
  const overland_query query{};
  EXPECT_EQ(overland_pathfinder_find(scene.finder, &query, scene.path, nullptr), OVERLAND_INVALID_ARGUMENT);
  EXPECT_NE(std::strstr(overland_last_error(), "_init"), nullptr);
}

TEST(COptions, NumbersOutOfRangeAreRefusedAndNotWrapped) {
  const Scene scene;
  EXPECT_EQ(overland_edits_set(scene.edits, {1, 1, 0}, 256), OVERLAND_INVALID_ARGUMENT);
  EXPECT_STREQ(overland_last_error(), "overland_edits_set: the kind is 256, but must be from 0 to 255");
  for (const std::int32_t profile : {-1, 1, 256}) {
    overland_query query = scene.query;
    query.walker.profile = profile;
    EXPECT_EQ(overland_pathfinder_find(scene.finder, &query, scene.path, nullptr), OVERLAND_INVALID_ARGUMENT);
  }
  overland_query query = scene.query;
  query.algorithm = 256;
  EXPECT_EQ(overland_pathfinder_find(scene.finder, &query, scene.path, nullptr), OVERLAND_INVALID_ARGUMENT);
}

TEST(CBuffers, AListGivesItsLengthAndWritesOnlyWhatFits) {
  const Scene scene;
  std::size_t count = 0;
  EXPECT_EQ(overland_path_points(scene.path, nullptr, 0, &count), OVERLAND_OK);
  ASSERT_GE(count, 3U);
  const std::size_t length = count;
  overland_cell points[2] = {{-1, -1, -1}, {-1, -1, -1}};
  EXPECT_EQ(overland_path_points(scene.path, points, 1, &count), OVERLAND_BUFFER_TOO_SMALL);
  EXPECT_EQ(count, length);
  EXPECT_EQ(points[0].x, 0);
  EXPECT_EQ(points[1].x, -1);
}

TEST(CBuffers, ARectangleNeedsRoomForEveryCell) {
  const Scene scene;
  std::uint8_t kinds[7] = {};
  EXPECT_EQ(overland_snapshot_read_kinds(scene.snapshot, {0, 0, 4, 2, 0}, kinds, 7), OVERLAND_BUFFER_TOO_SMALL);
  EXPECT_EQ(overland_edits_stamp(scene.edits, {0, 0, 4, 2, 0}, kinds, 7), OVERLAND_BUFFER_TOO_SMALL);
  must(overland_snapshot_read_kinds(scene.snapshot, {0, 0, 3, 2, 0}, kinds, 7));
  EXPECT_EQ(kinds[5], 1);
  EXPECT_EQ(kinds[6], 0);
}

}  // namespace
}  // namespace overland::test
