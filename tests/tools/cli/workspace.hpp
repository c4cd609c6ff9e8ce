// A scratch folder in which tests type commands.
#pragma once
#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "tests/support/grid.hpp"

namespace overland::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] std::vector<std::string> lines() const;
};

// The folder is the current one while the test runs.
class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  // Runs the program in this process. The words are parted by blanks.
  static Outcome run(const std::string& command, const std::string& input = {}, bool terminal = false);
  // The same, and it must succeed with nothing on standard error.
  static Outcome succeed(const std::string& command, const std::string& input = {});
  // It must give status 2 and one line that holds `cause`, and leave every file as it was.
  static void expect_refusal(const std::string& command, const std::string& cause);

  static void write(const std::filesystem::path& file, const std::string& bytes);
  static std::string read(const std::filesystem::path& file);
  static std::set<std::string> files();
  // As a PGM of costs.
  static void write_costs(const std::filesystem::path& file, const Grid& grid);
  static void write_world(const std::filesystem::path& file, const Grid& grid);

 private:
  std::filesystem::path earlier_folder_;
  std::filesystem::path folder_;
};

std::vector<std::string> words_of(const std::string& command);

inline constexpr const char* ring_drawing = "S..........G/.##########./............";
inline constexpr const char* ring_map =
    "type octile\nheight 3\nwidth 12\nmap\n............\n.@@@@@@@@@@.\n............\n";

}  // namespace overland::test
