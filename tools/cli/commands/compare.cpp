// overland compare: one query under every algorithm, or for every profile.
#include <algorithm>
#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/ends.hpp"
#include "tools/cli/options/picture_request.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/cli/protocol/answer.hpp"

namespace overland::tools {
namespace {

enum class Axis { algorithm, profile };
constexpr std::array<Named<Axis>, 2> axis_names{{{"algorithm", Axis::algorithm}, {"profile", Axis::profile}}};

struct Contender {
  std::string name;
  Query query;
  Answer answer{};
  std::optional<double> excess{};  // percent above the cheapest exact answer

  // As JPS does on weighted terrain.
  [[nodiscard]] bool refused() const {
    return answer.failed() && answer.path.error().code == ErrorCode::invalid_argument;
  }
  [[nodiscard]] std::string status() const {
    return refused() ? "refused" : std::string(to_string(answer.path.status()));
  }
};

std::vector<Contender> each_algorithm(const Query& asked) {
  Query plain = asked;
  plain.heuristic = Heuristic::automatic;
  plain.weight = 1;
  std::vector<Contender> all;
  for (const auto& [name, algorithm] : algorithm_names) {
    plain.algorithm = algorithm;
    all.push_back({std::string(name), plain});
    if (algorithm != Algorithm::astar) continue;
    all.back().query.heuristic = asked.heuristic;
    all.push_back({"weighted-astar", all.back().query});
    all.back().query.weight = asked.weight > 1 ? asked.weight : 1.5;
  }
  return all;
}

std::vector<Contender> each_profile(Query query, const WorldInfo& info) {
  std::vector<Contender> all;
  for (const Profile& profile : info.profiles) {
    query.profile = static_cast<ProfileId>(all.size());
    all.push_back({profile.name, query});
  }
  return all;
}

std::vector<Contender> pick(const std::vector<Contender>& all, std::string_view list) {
  std::vector<Contender> picked;
  for (const std::string_view name : split_list(list)) {
    const auto found = std::ranges::find(all, name, &Contender::name);
    if (found == all.end()) {
      std::string names;
      for (const Contender& other : all) names.append(names.empty() ? "" : ", ").append(other.name);
      refuse("--only: " + in_quotes(name) + " is not one of " + names);
    }
    if (std::ranges::find(picked, name, &Contender::name) == picked.end()) picked.push_back(*found);
  }
  return picked;
}

// The first run counts the work and loads the pages. The second is timed, so that none pays for another's loads.
void race(Pathfinder& finder, Contender& contender, bool records_cells) {
  Answer& answer = contender.answer;
  answer.trace.record_cells = records_cells;
  answer.find(finder, contender.query, true);
  if (!answer.failed()) answer.find(finder, contender.query, false);
  if (answer.path.status() == PathStatus::failed && !contender.refused()) throw detail::Failure(answer.path.error());
}

void rate_against_exact(std::vector<Contender>& contenders) {
  const auto exact = std::ranges::find_if(contenders, [](const Contender& one) {
    const Query& query = one.query;
    const bool plain_astar =
        query.algorithm == Algorithm::astar && query.weight == 1 && query.heuristic != Heuristic::manhattan;
    return one.answer.path.cost() > 0 && (plain_astar || query.algorithm == Algorithm::optimal ||
                                          query.algorithm == Algorithm::dijkstra || query.algorithm == Algorithm::jps);
  });
  if (exact == contenders.end()) return;
  for (Contender& one : contenders) {
    if (one.answer.has_path()) one.excess = 100 * (one.answer.path.cost() / exact->answer.path.cost() - 1);
  }
}

void print_text(std::ostream& out, Axis axis, const std::vector<Contender>& contenders) {
  std::vector<Row> rows{
      {std::string(name_of(axis, axis_names)), "status", "cost", "excess", "points", "expanded", "time"}};
  for (const Contender& one : contenders) {
    const Answer& answer = one.answer;
    rows.push_back({one.name, one.status(), answer.has_path() ? fixed_text(answer.path.cost(), 2) : "-",
                    one.excess ? fixed_text(*one.excess, 2) + '%' : "-", count_text(answer.path.points().size()),
                    count_text(answer.trace.nodes_expanded), time_text(answer.micros)});
    if (answer.failed()) rows.back().resize(2);
  }
  for (Row& row : rows) {
    if (axis == Axis::profile && row.size() > 3) row.erase(row.begin() + 3);
  }
  print_table(out, rows, 2);
  for (const Contender& one : contenders) {
    if (one.answer.failed()) out << plain_text(one.name + ": " + one.answer.path.error().message) << '\n';
  }
}

void print_json(std::ostream& out, Axis axis, const std::vector<Contender>& contenders) {
  JsonWriter json;
  json.begin_object().key("results").begin_array();
  for (const Contender& one : contenders) {
    const Answer& answer = one.answer;
    json.begin_object().field(name_of(axis, axis_names), one.name).field("status", one.status());
    if (answer.failed()) json.field("message", answer.path.error().message);
    if (answer.has_path()) json.field("cost", answer.path.cost()).field("point_count", answer.path.points().size());
    if (one.excess) json.field("excess_percent", *one.excess);
    json.field("nodes_expanded", answer.trace.nodes_expanded).field("micros", answer.micros).end_object();
  }
  out << json.end_array().end_object().text() << '\n';
}

// Algorithms get a map each, and profiles share one.
std::vector<Panel> panels_of(Axis axis, const std::vector<Contender>& contenders, const Question& question) {
  std::vector<Panel> panels(axis == Axis::profile ? 1 : 0);
  for (const Contender& one : contenders) {
    const Answer& answer = one.answer;
    Route route{&answer.path, one.query.start, question.goals, &answer.trace};
    std::string outcome = answer.has_path() ? "cost " + fixed_text(answer.path.cost(), 1) : one.status();
    if (axis == Axis::profile) {
      route.colour = series_colour(panels[0].routes.size());
      route.label = one.name + ", " + outcome;
      panels[0].routes.push_back(route);
    } else {
      if (!answer.failed()) outcome += ", " + count_text(answer.trace.nodes_expanded) + " expanded";
      panels.push_back({one.name, outcome, {route}});
    }
  }
  return panels;
}

class CompareCommand final : public Command {
 public:
  void declare(Options& options) override {
    ends_.declare(options);
    options.choice("--by", "WHAT", "What varies: algorithm (default) or profile", axis_, axis_names);
    options.text("--only", "NAME,...", "The algorithms or profiles to compare (default: all)", only_);
    options.flag("--json", "Print one line of JSON", json_);
    declare_settings(options, question_, Scope::goal);
    picture_.declare(options, "--image");
    world_.declare(options);
    options.example("compare town.map --from 5,5 --to 200,180 --image searches.png");
    options.example("compare land.world --from 300,300 --to 700,700 --only hierarchy,astar");
    options.example("compare land.world --from 300,300 --to 700,700 --by profile --show none --image routes.png");
  }

  Exit run(Console& console) override {
    ends_.check(question_);
    picture_.check(world_);
    if (axis_ == Axis::profile ? !question_.profile.empty() : question_.optimal || question_.algorithm) {
      refuse("the " + std::string(name_of(axis_, axis_names)) + " is what varies; choose among them with --only");
    }
    World world = world_.open(console);
    const Snapshot snapshot = world.snapshot();
    ends_.put_into(question_, snapshot);
    const Query query = resolve(question_, snapshot);
    auto contenders = axis_ == Axis::profile ? each_profile(query, snapshot.info()) : each_algorithm(query);
    if (!only_.empty()) contenders = pick(contenders, only_);

    Pathfinder finder(snapshot);
    for (Contender& one : contenders) race(finder, one, picture_.wants_trace());
    if (axis_ == Axis::algorithm) rate_against_exact(contenders);
    if (picture_.wanted()) picture_.write(world, panels_of(axis_, contenders, question_), query.profile, console);
    json_ ? print_json(console.out, axis_, contenders) : print_text(console.out, axis_, contenders);
    const bool any = std::ranges::any_of(contenders, &Answer::has_path, &Contender::answer);
    return any ? Exit::done : Exit::negative;
  }

 private:
  WorldSource world_;
  EndOptions ends_;
  Question question_;
  PictureRequest picture_{true};
  Axis axis_ = Axis::algorithm;
  std::string only_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<CompareCommand>(); }

}  // namespace overland::tools
