// The settings of a path query.
#include "tools/cli/options/question.hpp"

#include <algorithm>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/options/world_source.hpp"

namespace overland::tools {
namespace {

using Text = std::string_view;

struct Setting {
  Scope scope;
  Text name;
  Text value_name;  // empty if it takes none
  Text help;
  void (*apply)(Question& question, Text value);
};

double parse_amount(Text text) { return parse_number<double>(text, 0); }

constexpr Setting settings[] = {
    {Scope::search, "optimal", "", "Find the cheapest path, which takes longer",
     [](Question& asked, Text) { asked.optimal = true; }},
    {Scope::search, "smooth", "", "Join points by straight lines at any angle",
     [](Question& asked, Text) { asked.query.smooth = true; }},
    {Scope::walker, "profile", "NAME", "The movement profile (default: default)",
     [](Question& asked, Text value) {
       if (value.empty()) refuse("the name is empty");
       asked.profile = value;
     }},
    {Scope::search, "algorithm", "NAME", "hierarchy (default), optimal, astar, dijkstra, bfs, dfs or jps",
     [](Question& asked, Text value) { asked.algorithm = parse_choice(value, algorithm_names); }},
    {Scope::search, "heuristic", "NAME", "For astar: automatic (default), manhattan, euclidean, octile or chebyshev",
     [](Question& asked, Text value) { asked.query.heuristic = parse_choice(value, heuristic_names); }},
    {Scope::search, "weight", "W", "For astar: trade cost, up to this factor, for speed",
     [](Question& asked, Text value) { asked.query.weight = parse_real(value, 1, 1000); }},
    {Scope::goal, "nearest", "", "If the goal is blocked or cut off, go as near as possible",
     [](Question& asked, Text) { asked.query.nearest = true; }},
    {Scope::goal, "nudge", "CELLS", "Move a blocked start by up to this many cells (at most 64)",
     [](Question& asked, Text value) { asked.query.nudge = parse_number(value, 0, 64); }},
    {Scope::goal, "range", "CELLS", "Stop at any cell within this distance of the goal",
     [](Question& asked, Text value) { asked.query.range = parse_amount(value); }},
    {Scope::goal, "max-cost", "COST", "Give no path that costs more",
     [](Question& asked, Text value) { asked.query.max_cost = parse_amount(value); }},
    {Scope::goal, "tolerance", "SHARE", "Prove that the path is at most this much dearer than the best, as 0.02",
     [](Question& asked, Text value) { asked.query.tolerance = parse_amount(value); }},
    {Scope::walker, "barred-links", "MASK", "Take no link whose groups share a bit with this",
     [](Question& asked, Text value) { asked.query.barred_links = parse_mask(value); }},
    {Scope::everything, "goal-area", "X,Y,W,H", "Any cell of this rectangle is the goal",
     [](Question& asked, Text value) { asked.query.goal_area = parse_rect(value); }},
    {Scope::everything, "positions", "", "Also give the points in game units, with their heights",
     [](Question& asked, Text) { asked.wants_positions = true; }},
    {Scope::everything, "trace", "", "Also give nodes expanded, chunks loaded and time by phase",
     [](Question& asked, Text) { asked.wants_trace = true; }},
};

[[noreturn]] void refuse_unknown(Text word, Scope scope) {
  std::string names;
  for (const Setting& setting : settings) {
    if (setting.scope > scope) continue;
    names.append(names.empty() ? "" : ", ").append(setting.name).append(setting.value_name.empty() ? "" : "=");
  }
  refuse(in_quotes(word) + " is not one of " + names);
}

Algorithm choose_algorithm(const Question& question) {
  const Query& query = question.query;
  const bool tuned = query.heuristic != Heuristic::automatic || query.weight != 1;
  const Algorithm usual = question.optimal ? Algorithm::optimal : Algorithm::hierarchy;
  const Algorithm algorithm = question.algorithm.value_or(tuned ? Algorithm::astar : usual);
  const auto name = [&] { return std::string(name_of(algorithm, algorithm_names)); };
  if (tuned && algorithm != Algorithm::astar) refuse("a heuristic or a weight is for astar, not for " + name());
  if (!question.optimal) return algorithm;
  if (algorithm == Algorithm::hierarchy || algorithm == Algorithm::bfs || algorithm == Algorithm::dfs) {
    refuse("optimal contradicts the algorithm " + name() + ", which may give a dearer path");
  }
  if (query.weight != 1 || query.heuristic == Heuristic::manhattan) {
    refuse("optimal contradicts a weight or the manhattan heuristic, which may give a dearer path");
  }
  return algorithm;
}

}  // namespace

void declare_settings(Options& options, Question& question, Scope scope) {
  for (const Setting& setting : settings) {
    if (setting.scope > scope) continue;
    Option& option = options.value("--" + std::string(setting.name), std::string(setting.value_name),
                                   std::string(setting.help), [&](Text value) { setting.apply(question, value); });
    option.is_flag = setting.value_name.empty();
  }
}

void apply_setting(Text word, Question& question, Scope scope) {
  const std::size_t equals = word.find('=');
  std::string name(word.substr(0, equals));
  std::ranges::replace(name, '_', '-');
  const auto* setting = std::ranges::find_if(
      settings, [&](const Setting& known) { return known.scope <= scope && same_ignoring_case(known.name, name); });
  if (setting == std::end(settings)) refuse_unknown(word, scope);
  try {
    if (setting->value_name.empty() != (equals == word.npos)) {
      refuse(equals == word.npos ? "write " + name + '=' + std::string(setting->value_name) : "it takes no value");
    }
    setting->apply(question, word.substr(equals + 1));
  } catch (const detail::Failure& failure) {
    refuse(name + ": " + failure.what());
  }
}

Query resolve(const Question& question, const Snapshot& snapshot) {
  Query query = question.query;
  query.algorithm = choose_algorithm(question);
  if (!question.profile.empty()) query.profile = profile_named(snapshot, question.profile);
  if (!question.goals.empty()) query.goal = question.goals.front();
  if (question.goals.size() > 1) query.goals = question.goals;
  return query;
}

}  // namespace overland::tools
