// overland path: one query.
#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/avoided.hpp"
#include "tools/cli/options/ends.hpp"
#include "tools/cli/options/picture_request.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/cli/protocol/answer.hpp"

namespace overland::tools {
namespace {

std::string why_no_path(PathStatus status, const Query& query, const WorldInfo& info) {
  switch (status) {
    case PathStatus::out_of_bounds:
      return "an end lies outside " + bounds_text(info.bounds) + " with " + std::to_string(info.layers) +
             (info.layers == 1 ? " layer" : " layers");
    case PathStatus::start_blocked:
      return "the start " + cell_text(query.start) + " is blocked" +
             (query.nudge > 0 ? ", and no cell within --nudge of it will do" : "; --nudge CELLS moves it");
    case PathStatus::goal_blocked:
      return "the goal is blocked; --nearest goes as near as possible";
    case PathStatus::too_costly:
      return "the path would cost more than --max-cost";
    default:
      return "no way leads from the start to the goal; --nearest goes as near as possible";
  }
}

std::string path_text(const Answer& answer, const Question& question, const Snapshot& snapshot) {
  const Path& path = answer.path;
  std::string text = "cost " + fixed_text(path.cost(), 4) + ", " + count_text(path.points().size()) +
                     (path.points().size() == 1 ? " point, in " : " points, in ") + time_text(answer.micros) +
                     "\npoints:";
  for (const Cell cell : path.points()) text += ' ' + cell_text(cell);
  for (const LinkUse& use : path.links()) {
    text += "\nlink " + std::to_string(static_cast<std::uint64_t>(use.link)) + " (tag " + std::to_string(use.tag) +
            "): from " + cell_text(path.points()[use.point]) + " to " + cell_text(path.points()[use.point + 1]);
  }
  if (!question.wants_positions) return text;
  text += "\npositions:";
  for (const Cell cell : path.points()) {
    const Position position = detail::require(snapshot.position_of(cell));
    text += ' ' + fixed_text(position.x, 3) + ',' + fixed_text(position.y, 3) + ',' + fixed_text(position.height, 3);
  }
  return text;
}

std::string trace_text(const Trace& trace) {
  return "\ntrace: " + count_text(trace.nodes_expanded) + " nodes expanded, " + count_text(trace.chunks_loaded) +
         " chunks loaded; reach " + time_text(trace.reach_micros) + ", search " + time_text(trace.search_micros) +
         ", refine " + time_text(trace.refine_micros) + ", smooth " + time_text(trace.smooth_micros);
}

std::string label_of(const Answer& answer) {
  const std::string status(to_string(answer.path.status()));
  return answer.has_path() ? "path, cost " + fixed_text(answer.path.cost(), 1) : "no path: " + status;
}

class PathCommand final : public Command {
 public:
  void declare(Options& options) override {
    ends_.declare(options);
    options.flag("--json", "Print one line of JSON, as `run` does", json_);
    declare_settings(options, question_, Scope::everything);
    options
        .value("--avoid", "X,Y,W,H,EXTRA", "Add to the cost of a rectangle, or make it `blocked`; may be repeated",
               [this](std::string_view text) { question_.avoided.push_back(parse_avoided(text)); })
        .repeatable = true;
    picture_.declare(options, "--image");
    world_.declare(options);
    options.example("path land.world --from 300,300 --to 700,700 --image path.png");
    options.example("path town.map --from 5,5 --to 200,180 --optimal --json");
    options.example("path castle.world --from 10,12 --to 40,8,2 --profile knight --smooth --positions");
  }

  Exit run(Console& console) override {
    ends_.check(question_);
    picture_.check(world_);
    World world = world_.open(console);
    const Snapshot snapshot = world.snapshot();
    ends_.put_into(question_, snapshot);
    const Query query = resolve(question_, snapshot);
    Pathfinder finder(with_avoided(world, question_.avoided, query.profile));
    Answer answer;
    answer.trace.record_cells = picture_.wants_trace();
    answer.find(finder, query, question_.wants_trace || picture_.wants_trace());
    if (answer.failed()) {
      if (json_) console.out << as_json(answer, snapshot) << '\n';
      throw detail::Failure(answer.path.error());
    }
    const std::string result = json_ ? as_json(answer, snapshot) : as_text(answer, query, snapshot);
    if (picture_.wanted()) {
      const Panel panel{
          .routes = {{&answer.path, query.start, question_.goals, &answer.trace, series_colour(0), label_of(answer)}}};
      picture_.write(world, {&panel, 1}, query.profile, console);
    }
    console.out << result << '\n';
    return answer.has_path() ? Exit::done : Exit::negative;
  }

 private:
  [[nodiscard]] std::string as_json(const Answer& answer, const Snapshot& snapshot) const {
    JsonWriter json;
    write_answer(json.begin_object(), answer, question_, snapshot);
    return std::string(json.end_object().text());
  }

  [[nodiscard]] std::string as_text(const Answer& answer, const Query& query, const Snapshot& snapshot) const {
    const PathStatus status = answer.path.status();
    return std::string(to_string(status)) + ": " +
           (answer.has_path() ? path_text(answer, question_, snapshot) : why_no_path(status, query, snapshot.info())) +
           (question_.wants_trace ? trace_text(answer.trace) : "");
  }

  WorldSource world_;
  EndOptions ends_;
  Question question_;
  PictureRequest picture_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_path() { return std::make_unique<PathCommand>(); }

}  // namespace overland::tools
