// What the program answers: the `run` protocol, and the JSON of the other commands, read by an independent parser.
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/oracle.hpp"
#include "tests/support/random_grid.hpp"
#include "tests/tools/cli/workspace.hpp"
#include "tools/cli/options/values.hpp"
#include "tools/cli/output/distribution.hpp"

namespace overland::test {
namespace {

using nlohmann::json;

class Answers : public Workspace {
 protected:
  Answers() { write_world("ring.world", draw(ring_drawing)); }

  // Without their times, which must be there for whatever was timed.
  static std::vector<json> ask(const std::string& arguments, const std::string& script) {
    std::vector<json> answers;
    for (const std::string& line : succeed("run " + arguments, script).lines()) {
      json& answer = answers.emplace_back(json::parse(line));
      if (answer.contains("points") || answer.contains("reachable")) {
        EXPECT_GT(answer.at("micros"), 0);
      }
      answer.erase("micros");
    }
    return answers;
  }

  static json ask_one(const std::string& arguments, const std::string& line) { return ask(arguments, line).at(0); }
  static json json_of(const std::string& command) { return json::parse(run(command + " --json").out); }
};

std::string ends_text(Cell start, Cell goal) {
  std::ostringstream text;
  text << start.x << ' ' << start.y << ' ' << goal.x << ' ' << goal.y;
  return text.str();
}

void expect_right(const json& answer, const Oracle& oracle, Cell start, Cell goal, const std::string& mode) {
  const double least = oracle.open(start) && oracle.open(goal) ? oracle.distance(start, goal) : no_path;
  const char* status = !oracle.open(start)  ? "start_blocked"
                       : !oracle.open(goal) ? "goal_blocked"
                       : least == no_path   ? "unreachable"
                                            : "found";
  ASSERT_EQ(answer.at("status"), status);
  if (least == no_path) return;
  std::vector<Cell> points;
  for (const json& point : answer.at("points")) points.push_back({point.at(0), point.at(1)});
  EXPECT_EQ(points.front(), start);
  EXPECT_EQ(points.back(), goal);
  EXPECT_EQ(oracle.fault(points, {}, answer.at("cost"), mode == " smooth"), "");
  if (mode == " optimal") {
    EXPECT_NEAR(answer.at("cost"), least, least * 1e-6);
  }
}

TEST_F(Answers, AgreeWithTheOracleThroughBakesAndEdits) {
  for (const auto& [rule, moves] : tools::moves_names) {
    Random random(static_cast<std::uint64_t>(moves) + 1);
    Grid grid = random_grid(random, Style::weighted, {0, 0, 150, 70});
    grid.moves = moves;
    write_costs("map.pgm", grid);
    succeed("bake map.pgm --pixels cost -o map.world --moves " + std::string(rule));
    std::string edits;
    for (int round = 0; round < 4; ++round) {
      const Oracle oracle(grid);
      for (const std::string mode : {"", " optimal", " smooth"}) {
        const Cell start = random.open_cell_in(grid);
        const Cell goal = random.cell_in(grid);
        const std::string ends = ends_text(start, goal);
        SCOPED_TRACE(std::string(rule) + " moves, " + edits + ends + mode);
        const auto answers = ask("map.world", edits + "reach " + ends + "\npath " + ends + mode);
        expect_right(answers.back(), oracle, start, goal, mode);
        EXPECT_EQ(answers.end()[-2].at("reachable"), answers.back().at("status") == "found");
      }
      const Rect rect = random.rect_in(grid, 60);
      grid.fill(rect, static_cast<Kind>(round % 2 * 7));
      edits +=
          "fill " + ends_text({rect.x, rect.y}, {rect.width, rect.height}) + (round % 2 ? " 7" : " 0") + "\ncommit\n";
    }
  }
}

TEST_F(Answers, AvoidRectanglesForOneQueryAlone) {
  const auto cost_with = [](const std::string& words) {
    const auto answers = ask("ring.world", "path 0 0 11 0 " + words + "\npath 0 0 11 0");
    EXPECT_EQ(answers.at(1).at("cost"), 11);
    return answers[0].value("cost", -1.0);
  };
  EXPECT_EQ(cost_with("avoid=5,0,1,1,1 avoid=5,-9,1,10,2"), 14);
  EXPECT_EQ(cost_with("avoid=5,0,1,1,9"), 15);
  EXPECT_EQ(cost_with("avoid=5,0,1,1,blocked"), 15);
  EXPECT_EQ(cost_with("avoid=5,0,1,3,9999"), 11 + 254);
  EXPECT_EQ(ask_one("ring.world", "reach 0 0 11 0 avoid=5,0,1,3,blocked").at("reachable"), false);
  EXPECT_EQ(json_of("path ring.world --from 0,0 --to 11,0 --avoid 5,0,1,1,blocked").at("cost"), 15);
  for (const std::string bad : {"5,0,1,1", "5,0,1,1,-1", "5,0,-1,1,3", "5,0,1,1,lava"})
    EXPECT_EQ(ask_one("ring.world", "path 0 0 11 0 avoid=" + bad).at("status"), "error") << bad;
}

TEST_F(Answers, HaveTheFormOfTheProtocol) {
  const auto lines = succeed("run ring.world", "path 0 0 11 0\nreach 0 0 0 2\nfill 5 0 1 1 0\ncommit\nstats\n").lines();
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_TRUE(lines[0].starts_with(R"({"status":"found","cost":11,"points":[[0,0],[11,0]],"micros":)")) << lines[0];
  EXPECT_TRUE(lines[1].starts_with(R"({"status":"ok","reachable":true,"micros":)")) << lines[1];
  EXPECT_EQ(lines[2], R"({"status":"ok"})");
  EXPECT_TRUE(lines[3].starts_with(R"({"status":"ok","micros":)")) << lines[3];
  EXPECT_GT(json::parse(lines[4]).at("resident_bytes"), 0);
  EXPECT_GT(json::parse(lines[4]).at("chunk_loads"), 0);
}

TEST_F(Answers, GiveTheFirstStatusThatApplies) {
  const std::pair<const char*, const char*> cases[] = {{"path 1 1 12 0", "out_of_bounds"},
                                                       {"path -1 0 0 0", "out_of_bounds"},
                                                       {"path 0 0 4294967296 0", "out_of_bounds"},
                                                       {"path -99999999999999999999999 0 0 0", "out_of_bounds"},
                                                       {"path 1 1 2 1", "start_blocked"},
                                                       {"path 0 0 2 1", "goal_blocked"},
                                                       {"path 0 0 11 0 max-cost=10.5", "too_costly"}};
  for (const auto& [line, status] : cases) EXPECT_EQ(ask_one("ring.world", line), json({{"status", status}})) << line;
}

TEST_F(Answers, EditsCountOnlyOnceCommitted) {
  const auto answers = ask("ring.world",
                           "fill 5 0 1 1 0\npath 0 0 11 0\nfill 5 2 1 2 0\ncommit\npath 0 0 11 0\n"
                           "fill 5 2 1 1 0\ndiscard\ncommit\npath 0 0 11 0\n");
  EXPECT_EQ(answers[1].at("cost"), 11);
  EXPECT_EQ(answers[2].at("status"), "error");
  EXPECT_EQ(answers[4].at("cost"), 15);
  EXPECT_EQ(answers[8].at("cost"), 15);
}

TEST_F(Answers, WalksAreInTheAxesOfTheMeshWhichCanBeBakedAgainAndSaved) {
  const std::string ground = "v 0 0 0\nv 0 0 8\nv 20 0 8\nv 20 0 0\nf 1 2 3 4\n";
  write("open.obj", ground);
  write("walled.obj", ground + "v 10 0 0\nv 10 0 6\nv 10 3 6\nv 10 3 0\nf 5 6 7 8\n");
  succeed("bake walled.obj -o a.world");
  const std::string walk = "walk 2,0,2 18,0,2\n";
  const std::vector<json> answers =
      ask("a.world --save a.save", walk + "walk 2,5,2 18,0,2\ngeometry open.obj 9,0,11,6\ncommit\nsave\n" + walk);
  EXPECT_NEAR(answers[0].at("length"), 2 * std::hypot(8, 4.4), 0.3);
  EXPECT_NEAR(answers[0].at("waypoints")[1][2], 6.4, 0.3);
  EXPECT_EQ(answers[1].at("status"), "start_blocked");
  EXPECT_EQ(answers[5].at("waypoints"), json::parse("[[2, 0, 2], [18, 0, 2]]"));
  EXPECT_EQ(ask_one("a.world --save a.save", walk), answers[5]);
}

TEST_F(Answers, ABadLineGetsAnErrorAndTheRunGoesOn) {
  const std::pair<std::string, const char*> cases[] = {
      {"stroll 0 0 1 0", "\"stroll\" is not one of path"},
      {"walk 0 0 1 0", "is not of the form X,Y,Z"},
      {"path 0 0 1", "too few words"},
      {"path 0 0 1 0 7", "\"7\""},
      {"path 0 0 1.5 0", "\"1.5\" is not a whole number"},
      {"path 0 0 1x 0", "\"1x\""},
      {"path 0 0 1 0 profile=tank", "no profile is named \"tank\""},
      {"path 0 0 1 0 profile=", "empty"},
      {"path 0 0 1 0 smooth=no", "takes no value"},
      {"path 0 0 1 0 range", "range=CELLS"},
      {"path 0 0 1 0 range=nan", "\"nan\""},
      {"path 0 0 1 0 optimal algorithm=bfs", "contradicts"},
      {"path 0 0 1 0 weight=2 algorithm=jps", "for astar"},
      {"reach 0 0 1 0 smooth", "\"smooth\""},
      {"fill 0 0 1 1 256", "0 to 255"},
      {"fill 0 0 1 1 lava", "not a kind"},
      {"fill 0 0 0 1 1", "at least 1"},
      {"fill -1 0 2 1 1", "leaves the world"},
      {"fill 1 0 2147483647 1 1", "leaves the world"},
      {"fill 0 0 4294967297 1 1", "leaves the world"},
      {"fill 0,0,1 1 1 1", "no layer 1"},
      {"wall 0 0 west", "\"west\""},
      {"wall 0 0 east shut", "\"shut\""},
      {"wall 12 0 east", "leaves the world"},
      {"seam 0 0 east 1 1", "no layer 1"},
      {"seam 0 0 east 0 1", "16,384"},
      {"commit now", "\"now\""},
      {"save", "--save"},
      {"path 0 0 11 0" + std::string(100'000, ' ') + "optimal", "longer than"},
      {std::string("pa\0th \\ \x1b", 9), "not one of"},
      {"\xC0\x80\xED\xA0\x80\xF4\x90\x80\x80\xE2\x82", "not one of"}};
  for (const auto& [line, cause] : cases) {
    const auto answers = ask("ring.world", "# first\n" + line + "\npath 0 0 11 0");
    ASSERT_EQ(answers.size(), 2U) << cause;
    EXPECT_EQ(answers[0].at("status"), "error") << cause;
    const std::string message = answers[0].value("message", "");
    EXPECT_TRUE(message.starts_with("line 2: ") && message.find(cause) != message.npos) << message;
    EXPECT_EQ(answers[1].at("cost"), 11);
  }
}

TEST_F(Answers, AScriptReadsTheSameHoweverItWasSaved) {
  Grid grid = draw(ring_drawing);
  grid.profiles.push_back({.name = "große 🐘"});
  write_world("named.world", grid);
  const std::string clean = "path 0 0 11 0 profile=\"große 🐘\"\nreach 0 0 1 1\n";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char16_t unit : std::u16string(u"path 0 0 11 0 profile=\"große 🐘\"\r\nreach 0 0 1 1\r\n")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  const auto expected = ask("named.world", clean);
  EXPECT_EQ(expected.at(0).at("cost"), 11);
  for (const std::string& script :
       {"\xEF\xBB\xBF" + clean, little, big, "#" + std::string(100'000, 'x') + "\n \t\r\n\n" + clean,
        std::string("\tPATH  +0\t0 11,0 Profile=\"große 🐘\" # why\r  # note\rreach 0 0 1 1 ")}) {
    write("script.txt", script);
    EXPECT_EQ(ask("named.world", script), expected);
    EXPECT_EQ(ask("named.world script.txt", ""), expected);
  }
}

TEST_F(Answers, ASaveHoldsCommittedEditsAndFoldsIntoANewWorld) {
  const std::string world = read("ring.world");
  ask("ring.world --save ring.save", "fill 5 0 1 1 0\ncommit\nfill 5 2 1 1 0\nsave\n");
  EXPECT_EQ(ask_one("ring.world --save ring.save", "path 0 0 11 0").at("cost"), 15);
  EXPECT_EQ(json_of("path ring.world --save ring.save --from 0,0 --to 11,0").at("cost"), 15);
  EXPECT_EQ(read("ring.world"), world);
  succeed("verify ring.world --save ring.save");

  succeed("fold ring.world --save ring.save -o folded.world");
  EXPECT_EQ(ask_one("folded.world", "path 0 0 11 0").at("cost"), 15);
  expect_refusal("run folded.world --save ring.save", "--replay");
  EXPECT_EQ(ask_one("folded.world --save ring.save --replay", "path 0 0 11 0").at("cost"), 15);
  EXPECT_EQ(ask_one("ring.world --save absent/ring.save", "save").at("status"), "error");
}

TEST_F(Answers, WallsAndSeamsAreStagedSavedAndFolded) {
  write_world("lane.world", draw("S....G|##22##"));
  const auto cost_after = [](const std::string& edits) {
    return ask("lane.world --save lane.save", edits + "\ncommit\nsave\npath 0 0 5 0").back().value("cost", -1);
  };
  EXPECT_EQ(cost_after("wall 2 0 east"), -1);
  EXPECT_EQ(cost_after("seam 1 0 east 1 1\nseam 3,0,1 east 1 0"), 7);
  succeed("fold lane.world --save lane.save -o folded.world");
  EXPECT_EQ(ask_one("folded.world", "path 0 0 5 0").at("points"),
            json::parse("[[0,0,0],[1,0,0],[2,0,1],[3,0,1],[4,0,0],[5,0,0]]"));
  EXPECT_EQ(ask_one("folded.world", "reach 2 0 3 0").at("reachable"), false);
  EXPECT_EQ(cost_after("seam 1 0 east 1 1 remove\nseam 3,0,1 east 1 0 remove"), -1);
  EXPECT_EQ(cost_after("WALL 2 0 East open"), 5);
}

TEST_F(Answers, GoalsAreThoseOfGames) {
  write_world("shut.world", draw("S....###/.....#G#/.....###"));
  const auto end_of = [](const std::string& settings) { return ask_one("shut.world", settings).at("points").back(); };
  EXPECT_EQ(ask_one("shut.world", "path 0 0 6 1 nearest").at("status"), "nearest");
  EXPECT_EQ(end_of("path 0 0 6 1 nearest"), json({4, 1}));
  EXPECT_EQ(end_of("path 0 1 6 1 range=3"), json({3, 1}));
  EXPECT_EQ(end_of("path 0 0 6 1 or=4,2 or=0,2"), json({0, 2}));
  EXPECT_EQ(end_of("path 0 0 0 0 goal_area=3,0,2,3"), json({3, 0}));
  EXPECT_EQ(ask_one("shut.world", "path 5 0 0 0 nudge=1").at("points").front(), json({4, 0}));
  EXPECT_EQ(json_of("path shut.world --from 0,0 --to 4,2 --to 0,2").at("cost"), 2);
}

TEST_F(Answers, NameLayersLinksAndPositions) {
  Grid grid = posed(draw("S.a#|..bG"), {.x = -4, .y = -2});
  grid.links.push_back({.from = grid.marks['a'], .to = grid.marks['b'], .cost = 2, .groups = 4, .tag = 77});
  write_world("floors.world", grid);
  const json expected = json::parse(R"({"status":"found","cost":5,"points":[[-4,-2,0],[-2,-2,0],[-2,-2,1],[-1,-2,1]],
      "links":[{"point":1,"link":1,"tag":77}],"positions":[[-3.5,-1.5,0],[-1.5,-1.5,0],[-1.5,-1.5,0],[-0.5,-1.5,0]]})");
  EXPECT_EQ(ask_one("floors.world", "path -4 -2 -1,-2,1 positions"), expected);
  json printed = json_of("path floors.world --from -4,-2 --to -1,-2,1 --positions");
  printed.erase("micros");
  EXPECT_EQ(printed, expected);
  EXPECT_EQ(ask_one("floors.world", "reach -4 -2 -1,-2,1 barred-links=0x4").at("reachable"), false);
  EXPECT_EQ(ask_one("floors.world", "path -4 -2 -1,-2,1 barred-links=3").at("cost"), 5);

  write("ring.map", ring_map);
  const json placed =
      json_of("path ring.map --cell-size 2 --origin -10,4 --from-position -9,5 --to-position 1.5,4.1 --positions");
  EXPECT_EQ(placed.at("points"), json::parse("[[0,0],[5,0]]"));
  EXPECT_EQ(placed.at("positions"), json::parse("[[-9,5,0],[1,5,0]]"));
}

TEST_F(Answers, ProfilesComeFromABakeOrAtRunTime) {
  write_costs("ford.pgm", draw(".77./.77./..../...."));
  write("units.json",
        R"({"profiles":[{"name":"boat","costs":{"7":1}},{"name":"tank","size":2,"costs":{"7":"blocked"}}]})");
  succeed("bake ford.pgm --pixels cost -o plain.world");
  succeed("bake ford.pgm --pixels cost --profiles units.json -o baked.world");
  succeed("bake plain.world --profiles units.json -o rebaked.world");
  for (const char* world : {"baked.world", "rebaked.world", "plain.world --profiles units.json",
                            "baked.world --profiles units.json", "ford.pgm --pixels cost --profiles units.json"}) {
    const auto answers = ask(world, "path 0 0 3 0 profile=boat\npath 0 0 2 2 profile=tank");
    EXPECT_EQ(answers.at(0).at("cost"), 3) << world;
    EXPECT_EQ(answers.at(1).at("status"), "start_blocked") << world;
  }
  const json info = json_of("info baked.world");
  EXPECT_EQ(info.at("width"), 4);
  EXPECT_EQ(info.at("moves"), "8");
  EXPECT_EQ(info.at("file_bytes"), read("baked.world").size());
  EXPECT_EQ(info.at("profiles").at(2).at("costs"), json({{"7", "blocked"}}));
  const json compared = json_of("compare baked.world --from 0,0 --to 3,0 --by profile --only boat,tank").at("results");
  EXPECT_EQ(compared.at(0).at("cost"), 3);
  EXPECT_EQ(compared.at(1).at("status"), "start_blocked");
}

TEST_F(Answers, CompareRatesEveryAlgorithm) {
  const Grid grid = draw("S.9999.G/........");
  write_world("weighted.world", grid);
  const double least = Oracle(grid).distance(grid.start(), grid.goal());
  const json answer = json_of("compare weighted.world --from 0,0 --to 7,0");
  std::map<std::string, json> results;
  for (const json& result : answer.at("results")) results[result.at("algorithm")] = result;
  EXPECT_EQ(results.size(), 8U);
  for (const char* exact : {"optimal", "astar", "dijkstra"}) EXPECT_NEAR(results[exact].at("cost"), least, 1e-6);
  EXPECT_EQ(results["jps"].at("status"), "refused");
  EXPECT_NEAR(results["dfs"].at("excess_percent"), 100 * (results["dfs"].at("cost").get<double>() / least - 1), 1e-6);
  EXPECT_GE(results["dijkstra"].at("nodes_expanded"), results["astar"].at("nodes_expanded"));
  EXPECT_GT(ask_one("weighted.world", "path 0 0 7 0 algorithm=dijkstra trace").at("trace").at("nodes_expanded"), 7);
}

TEST_F(Answers, BenchMeasuresAgainstPublishedLengths) {
  write("ring.map", ring_map);
  write(
      "ring.map.scen",
      "version "
      "1\n0\tring.map\t12\t3\t0\t0\t11\t0\t11\n0\tring.map\t12\t3\t0\t0\t5\t0\t4\n0\tring.map\t12\t3\t1\t1\t0\t0\t1\n");
  for (const char* files : {"ring.map.scen", "ring.world ring.map.scen", "."}) {
    const json report = json_of(std::string("bench ") + files).at("scenarios").at(0);
    EXPECT_EQ(report.at("skipped"), 1);
    EXPECT_EQ(report.at("path_micros").at("count"), 2);
    EXPECT_EQ(report.at("excess_percent").at("max"), 25);
    EXPECT_EQ(report.at("excess_percent").at("mean"), 12.5);
  }
  const auto report = [](const std::string& arguments) { return json_of("bench " + arguments).at("scenarios").at(0); };
  EXPECT_EQ(report("ring.map.scen --exact").at("excess_percent").at("max"), 0);
  EXPECT_EQ(report("ring.map.scen --moves 4").at("reference"), "none");
  EXPECT_EQ(report("ring.map.scen --queries 2").at("queries"), 2);
  EXPECT_EQ(report("ring.world --queries 30").at("path_micros").at("count"), 30);
}

TEST_F(Answers, BenchCommitsTheStampsOfADynamicScenario) {
  write("wall.patch", "type patch\npatches 1\npatch 0\nheight 3\nwidth 1\nmap\n@\n@\n@\n");
  write("wall.scen",
        "version 2\nheight 3\nwidth 12\ncost 1 octile\npatch wall.patch\ncommands\n"
        "Q 0 0 0 11 0 11\nP 0 0 5 0\nQ 0 0 0 11 0 -1\nQ 0 0 1 11 1 11\n");
  const json report = json_of("bench wall.scen").at("scenarios").at(0);
  EXPECT_EQ(report.at("commit_micros").at("count"), 1);
  EXPECT_EQ(report.at("no_path_micros").at("count"), 2);
  EXPECT_EQ(report.at("disagreements"), 1);
}

TEST(Distribution, TakesPercentilesByNearestRank) {
  std::vector<double> samples;
  for (int value = 200; value > 0; --value) samples.push_back(value);
  const auto all = tools::Distribution::of(samples);
  EXPECT_EQ(std::vector({all.mean, all.p50, all.p90, all.p99, all.max}),
            std::vector<double>({100.5, 100, 180, 198, 200}));
}

TEST(JsonWriter, NumbersAndTextReadBackAsTheyWere) {
  for (const double number : {0.0, 1e5, -1e-7, 1e-6 / 3 * 4, std::sqrt(2.0), 999999999999999.9, 1e300}) {
    EXPECT_EQ(json::parse(tools::JsonWriter().value(number).text()), number);
  }
  const std::string text("\"\\/\0\n\x7f é € 🐘", 18);
  EXPECT_EQ(json::parse(tools::JsonWriter().value(text).text()), text);
  EXPECT_EQ(json::parse(tools::JsonWriter().value("a\xFF\xE2\x82").text()), "a���");
}

}  // namespace
}  // namespace overland::test
