// Pictures, checked pixel by pixel after libpng has read them back.
#include <png.h>

#include "chunks/base/failure.hpp"
#include "tests/support/random_grid.hpp"
#include "tests/support/world_of.hpp"
#include "tests/tools/cli/workspace.hpp"
#include "tools/picture/entrances.hpp"
#include "tools/picture/lettering.hpp"
#include "tools/picture/picture.hpp"
#include "tools/picture/terrain_picture.hpp"

namespace overland::test {
namespace {

using tools::Bitmap;
using tools::Colour;
namespace colours = tools::colours;

Bitmap read_png(const char* file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&image, file) == 0) throw std::runtime_error(image.message);
  image.format = PNG_FORMAT_RGBA;
  Bitmap bitmap(static_cast<int>(image.width), static_cast<int>(image.height), {});
  if (png_image_finish_read(&image, nullptr, &bitmap.at(0, 0), 0, nullptr) == 0)
    throw std::runtime_error(image.message);
  return bitmap;
}

int count_of(const Bitmap& bitmap, Colour colour) {
  int count = 0;
  for (int y = 0; y < bitmap.height(); ++y) {
    for (int x = 0; x < bitmap.width(); ++x) count += bitmap.at(x, y) == colour ? 1 : 0;
  }
  return count;
}

const tools::KindColours plain = tools::kind_colours({});

using Pictures = Workspace;

TEST_F(Pictures, AnObliqueOneShowsAnUpperFloorAboveTheLower) {
  write_world("floors.world", Grid({0, 0, 40, 40}, 1, 2));
  succeed("draw floors.world --oblique --image-size 200 -o floors.png");
  const Bitmap picture = read_png("floors.png");
  const auto tint = [](std::size_t layer) { return tools::blend(plain[1], tools::series_colour(layer + 2), 0.3); };
  EXPECT_EQ(picture.at(picture.width() / 2, picture.height() / 3), tint(1));
  EXPECT_EQ(picture.at(picture.width() / 2, picture.height() * 3 / 4), tint(0));
  EXPECT_EQ(picture.at(0, 0), colours::paper);
}

TEST_F(Pictures, ShowEachCellInTheColourOfItsKind) {
  Random random(3);
  const Grid grid = random_grid(random, Style::rough, {-140, -10, 300, 150});
  write_world("rough.world", grid);
  EXPECT_EQ(succeed("draw rough.world --crop -135,-5,270,140 --image-size 600 -o rough.png").out,
            "rough.png: 540x280 pixels\n");
  const Bitmap picture = read_png("rough.png");
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      ASSERT_TRUE(picture.at(x, y) == plain[grid.at({x / 2 - 135, y / 2 - 5})]) << x << ',' << y;
    }
  }
}

TEST_F(Pictures, ShowThePathAndItsEnds) {
  write_world("ring.world", draw(ring_drawing));
  succeed("path ring.world --from 0,0 --to 11,0 --image ring.png");
  const Bitmap picture = read_png("ring.png");
  const auto at_cell = [&](int x, int y) { return picture.at(64 * x + 32, 64 * y + 32); };
  EXPECT_TRUE(at_cell(0, 0) == colours::start);
  EXPECT_TRUE(at_cell(5, 0) == tools::series_colour(0));
  EXPECT_TRUE(at_cell(11, 0) == colours::goal);
  EXPECT_TRUE(at_cell(5, 1) == plain[0]);
  EXPECT_TRUE(at_cell(5, 2) == plain[1]);

  EXPECT_EQ(run("path ring.world --from 0,0 --to 5,1 --image ring.png").status, 1);
  EXPECT_TRUE(read_png("ring.png").at(64 * 5 + 32, 64 + 32) == colours::goal);
}

TEST_F(Pictures, ShowOverlaysOnlyWhenAsked) {
  Grid grid({0, 0, 100, 100}, 1, 2);
  grid.links.push_back({.from = {10, 10}, .to = {80, 20, 1}});
  write_world("floors.world", grid);
  const std::pair<const char*, Colour> overlays[] = {{"entrances", tools::level_colour(0)},
                                                     {"chunks", tools::blend(plain[1], colours::chunk_line)},
                                                     {"links", colours::link},
                                                     {"trace", tools::blend(plain[1], colours::closed)}};
  for (const auto& [name, colour] : overlays) {
    const std::string command =
        "path floors.world --from 50,50 --to 90,90,1 --algorithm dijkstra --image-size 500 --image x.png --show ";
    succeed(command + name);
    EXPECT_GT(count_of(read_png("x.png"), colour), 20) << name;
    succeed(command + "none");
    EXPECT_EQ(count_of(read_png("x.png"), colour), 0) << name;
  }
}

TEST_F(Pictures, ShowThinWallsAndSeamsOnTheirEdges) {
  Grid grid({-4, -4, 8, 8}, 1, 2);
  grid.set_wall({-1, -2}, CellEdge::east, true);
  grid.set_wall({2, 1}, CellEdge::south, true);
  grid.add_seam({{-3, 1, 0}, CellEdge::east, 2, 1});
  write_world("yard.world", grid);
  for (const int layer : {0, 1}) {
    succeed("draw yard.world --image-size 512 -o yard.png --layer " + std::to_string(layer));
    const Bitmap picture = read_png("yard.png");
    // A caption and a margin surround the map.
    int corner = 0;
    while (picture.at(corner % picture.width(), corner / picture.width()) != plain[1]) ++corner;
    const auto at = [&](double x, double y) {
      return picture.at(corner % picture.width() + int(64 * (x + 4)), corner / picture.width() + int(64 * (y + 4)));
    };
    for (const Colour wall : {at(0, -1.5), at(2.5, 2)})
      EXPECT_TRUE(wall == (layer == 0 ? colours::thin_wall : plain[1]));
    for (const Colour seam : {at(-2, 1.5), at(-2, 2.5)}) EXPECT_TRUE(seam == colours::seam);
    for (const Colour ground : {at(-0.5, -1.5), at(0, -0.5), at(-2, 3.5)}) EXPECT_TRUE(ground == plain[1]);
  }
}

TEST(Picture, ShowsAThinWallFromAfar) {
  Grid grid({0, 0, 300, 300}, 1);
  for (int x = 0; x < 300; ++x) grid.set_wall({x, 130}, CellEdge::south, true);
  World world = world_of(grid);
  EXPECT_EQ(count_of(tools::draw_terrain(world, tools::Viewport::fitting(grid.area, 150)), plain[1]), 150 * 149);
}

TEST_F(Pictures, CompareGivesEachAlgorithmAMapAndEachProfileAColour) {
  Grid grid = draw("S.999.G/......./.......");
  grid.profiles.push_back({.name = "boat", .costs = {{9, 1}}});
  write_world("lake.world", grid);
  const std::string command = "compare lake.world --from 0,0 --to 6,0 --show none --image x.png ";
  succeed(command + "--only astar");
  const int one_map = count_of(read_png("x.png"), plain[9]);
  EXPECT_GT(one_map, 2 * 64 * 64);
  succeed(command + "--only astar,dijkstra,optimal");
  EXPECT_NEAR(count_of(read_png("x.png"), plain[9]), 3 * one_map, one_map / 4.0);
  succeed(command + "--by profile");
  for (const std::size_t series : {0, 1}) EXPECT_GT(count_of(read_png("x.png"), tools::series_colour(series)), 1000);
}

TEST(Picture, AveragesTheCellsOfAPixelAcrossPageBorders) {
  Grid grid({0, -1, 300, 300}, 1);
  for (int y = 0; y < 300; y += 2) grid.fill({0, y, 300, 1}, 0);
  World world = world_of(grid);
  const Bitmap picture = tools::draw_terrain(world, tools::Viewport::fitting(grid.area, 150));
  const auto mean = [](int a, int b) { return static_cast<std::uint8_t>((a + b) / 2); };
  const Colour grey{mean(plain[0].red, plain[1].red), mean(plain[0].green, plain[1].green),
                    mean(plain[0].blue, plain[1].blue)};
  EXPECT_EQ(count_of(picture, grey), 150 * 150);
}

TEST(Picture, OfTheWidestWorldKeepsToItsSize) {
  Terrain terrain;
  terrain.areas = {{-coordinate_limit + 1, 0, 8, 8}, {coordinate_limit - 9, 0, 8, 8}};
  terrain.read = [](const Rect&, std::span<Kind> kinds) {
    std::ranges::fill(kinds, 1);
    return Status{};
  };
  World world = detail::require(World::create(terrain, {.threads = {.count = 1}}));
  const tools::Panel panel;
  const Bitmap picture = tools::draw_picture(world, {&panel, 1}, {.side = 400, .chunks = true, .entrances = true});
  EXPECT_EQ(picture.width(), 400);
  EXPECT_LT(picture.height(), 200);
}

TEST(Picture, AnEntranceIsListedOnceAtTheMiddleOfItsStep) {
  Grid grid({0, 0, 64, 20}, 1);
  grid.fill({31, 0, 2, 20}, 0);
  grid.fill({31, 7, 2, 1}, 1);
  const Snapshot snapshot = world_of(grid).snapshot();
  for (const Rect& area : {grid.area, Rect{0, 0, 5, 5}, Rect{40, 0, 5, 5}}) {
    EXPECT_TRUE(tools::entrances_in(snapshot, ProfileId::standard, area, 0) == std::vector<Vec2>({{32, 7.5}}));
  }
}

TEST(Picture, LinesAreClippedAndEveryLetterLeavesInk) {
  Bitmap line(10, 10, colours::paper);
  line.cover_line({-1e11, 4.5}, {1e11, 4.5}, 0.6);
  line.cover_line({-1e11, -50}, {1e11, -40}, 3);
  line.paint(colours::ink);
  EXPECT_EQ(count_of(line, colours::ink), 10);

  for (char letter = '!'; letter <= '~'; ++letter) {
    Bitmap page(60, 60, colours::paper);
    tools::draw_text(page, {5, 45}, {&letter, 1}, {.height = 28});
    EXPECT_GT(count_of(page, colours::ink), 0) << letter;
  }
  EXPECT_EQ(tools::text_width("é", {}), tools::text_width("?", {}));
}

}  // namespace
}  // namespace overland::test
