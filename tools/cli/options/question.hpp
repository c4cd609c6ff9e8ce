// A path query as users spell it: the same settings are options of `path` and words of the `run` protocol.
#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <overland/overlay.hpp>
#include <overland/query.hpp>
#include <overland/snapshot.hpp>

#include "tools/cli/options/options.hpp"

namespace overland::tools {

struct Question {
  Query query{};              // but for what the fields below decide
  std::vector<Cell> goals{};  // any of them will do
  std::string profile{};      // empty is the default one
  std::vector<Zone> avoided{};
  std::optional<Algorithm> algorithm{};
  bool optimal = false;
  bool wants_positions = false;
  bool wants_trace = false;
};

// Which settings a command takes. Each scope includes those before it.
enum class Scope { walker, search, goal, everything };

void declare_settings(Options& options, Question& question, Scope scope);
// Applies a word of the protocol, `name` or `name=value`. Throws a Failure if it is unknown or its value is bad.
void apply_setting(std::string_view word, Question& question, Scope scope);

// The library's form, which borrows the question's goals. Throws a Failure if settings contradict each other.
Query resolve(const Question& question, const Snapshot& snapshot);

}  // namespace overland::tools
