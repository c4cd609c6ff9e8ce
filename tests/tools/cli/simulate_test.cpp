// overland simulate, as typed.
#include "tests/support/scenes.hpp"
#include "tests/tools/cli/workspace.hpp"

namespace overland::test {
namespace {

class Simulate : public Workspace {
 protected:
  // The text of a number or string in the JSON.
  static std::string value_of(const std::string& report, const std::string& key) {
    const std::size_t first = report.find(':', report.find('"' + key + '"')) + 1;
    return report.substr(first, report.find_first_of(",}", first) - first);
  }
};

TEST_F(Simulate, AgentsArriveAmidEditsByRoutesAndByFields) {
  write_world("town.world", town(108, 88));
  for (const std::string way : {"", " --goals 3", " --fields --goals 2", " --schedule sliced"}) {
    const std::string report = succeed("simulate town.world --agents 100 --ticks 700 --json" + way).out;
    EXPECT_EQ(value_of(report, "arrived"), "100") << way;
    EXPECT_EQ(value_of(report, "in_walls"), "0") << way;
    EXPECT_GT(std::stoi(value_of(report, "edits")), 600) << way;
  }
}

TEST_F(Simulate, TheChecksumFollowsTheSeedAndNotTheThreadsOrTheMemory) {
  write_world("town.world", town(300, 200));
  const auto checksum = [](const std::string& options) {
    return value_of(succeed("simulate town.world --agents 300 --ticks 40 --json " + options).out, "checksum");
  };
  const std::string expected = checksum("--threads 1");
  for (const char* options : {"--threads 2", "--threads 8", "--threads 1 --memory 1M"})
    EXPECT_EQ(checksum(options), expected) << options;
  EXPECT_NE(checksum("--seed 2"), expected);
}

TEST_F(Simulate, PlaysASceneByNameAndDrawsItsTracks) {
  const std::string report = succeed("simulate scene:tower --ticks 500 --image tower.png --json").out;
  EXPECT_EQ(value_of(report, "arrived"), value_of(report, "agents"));
  EXPECT_GT(std::stod(value_of(report, "arrival_seconds")), 10);
  EXPECT_TRUE(read("tower.png").starts_with("\x89PNG"));
  expect_refusal("simulate scene:picnic", "siege");
  expect_refusal("simulate scene:tower --image tower.gif", ".png");
}

TEST_F(Simulate, CopesWithTinyWorldsAndRefusesWhatCannotRun) {
  write_world("dot.world", draw("."));
  EXPECT_EQ(value_of(succeed("simulate dot.world --agents 5 --ticks 30 --json").out, "arrived"), "5");
  EXPECT_NE(succeed("simulate dot.world --agents 0 --ticks 0").out.find("checksum"), std::string::npos);
  expect_refusal("simulate dot.world --agents -1", "--agents");
  expect_refusal("simulate dot.world --area 5,5,2,2", "outside the world");
  expect_refusal("simulate dot.world --profile tank", "tank");
  write_world("wall.world", draw("##"));
  expect_refusal("simulate wall.world", "no passable cell");
}

}  // namespace
}  // namespace overland::test
