// overland info: what a world is, read without loading its cells.
#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/output/json_writer.hpp"
#include "tools/cli/output/table.hpp"

namespace overland::tools {
namespace {

struct Description {
  WorldInfo info;
  std::size_t links = 0;
  std::optional<std::uintmax_t> file_bytes;  // of a baked world

  [[nodiscard]] std::uint64_t cells() const {
    return static_cast<std::uint64_t>(info.bounds.width) * static_cast<std::uint64_t>(info.bounds.height);
  }
};

void write_cost(JsonWriter& json, std::uint8_t cost) { cost == blocked ? json.value("blocked") : json.value(cost); }

void write_profile(JsonWriter& json, const Profile& profile) {
  json.begin_object().field("name", profile.name).field("size", profile.size);
  json.field("wall_distance", profile.wall_distance).field("wall_penalty", profile.wall_penalty);
  json.key("costs").begin_object();
  for (const KindCost& entry : profile.costs) write_cost(json.key(std::to_string(entry.kind)), entry.cost);
  json.end_object().end_object();
}

void print_json(std::ostream& out, const Description& world) {
  const WorldInfo& info = world.info;
  JsonWriter json;
  json.begin_object().field("x", info.bounds.x).field("y", info.bounds.y);
  json.field("width", info.bounds.width).field("height", info.bounds.height).field("layers", info.layers);
  json.field("moves", name_of(info.moves, moves_names)).field("chunk_size", detail::chunk_side);
  json.field("levels", info.levels).field("has_heights", info.has_heights).field("cell_size", info.placement.cell_size);
  json.key("origin").begin_array().value(info.placement.origin.x).value(info.placement.origin.y).end_array();
  json.field("y_up", info.placement.y_up).field("links", world.links);
  if (world.file_bytes) json.field("file_bytes", *world.file_bytes);
  json.key("kinds").begin_array();
  for (const KindInfo& kind : info.kinds) {
    write_cost(json.begin_object().field("kind", kind.kind).field("name", kind.name).key("cost"), kind.cost);
    json.end_object();
  }
  json.end_array().key("profiles").begin_array();
  for (const Profile& profile : info.profiles) write_profile(json, profile);
  out << json.end_array().end_object().text() << '\n';
}

std::string number_text(double number) { return std::string(JsonWriter().value(number).text()); }
std::string cost_text(std::uint8_t cost) { return cost == blocked ? "blocked" : std::to_string(cost); }

std::string profile_text(const Profile& profile) {
  std::string text = profile.name + ": size " + std::to_string(profile.size);
  if (profile.wall_distance > 0) {
    text += ", " + std::to_string(profile.wall_penalty) + " dearer within " + number_text(profile.wall_distance) +
            " cells of walls";
  }
  if (!profile.costs.empty()) text += ", costs";
  for (const KindCost& entry : profile.costs) text += ' ' + std::to_string(entry.kind) + '=' + cost_text(entry.cost);
  return text;
}

void print_text(std::ostream& out, const Description& world) {
  const WorldInfo& info = world.info;
  const Placement& placement = info.placement;
  std::vector<Row> rows{
      {"size", std::to_string(info.bounds.width) + 'x' + std::to_string(info.bounds.height) + " (" +
                   count_text(world.cells()) + " cells), from " + cell_text({info.bounds.x, info.bounds.y})},
      {"layers", std::to_string(info.layers) + (info.has_heights ? ", with heights" : "")},
      {"moves", std::string(name_of(info.moves, moves_names))},
      {"levels", std::to_string(info.levels)},
      {"links", count_text(world.links)},
      {"placement", "cell size " + number_text(placement.cell_size) + ", origin " + number_text(placement.origin.x) +
                        ',' + number_text(placement.origin.y) + (placement.y_up ? ", y up" : "")}};
  if (world.file_bytes && world.cells() > 0) {
    const double per_cell = static_cast<double>(*world.file_bytes) / static_cast<double>(world.cells());
    rows.push_back({"file", bytes_text(*world.file_bytes) + " (" + fixed_text(per_cell, 3) + " bytes a cell)"});
  }
  for (const Profile& profile : info.profiles) rows.push_back({"profile", profile_text(profile)});
  for (const KindInfo& kind : info.kinds) {
    rows.push_back(
        {"kind " + std::to_string(kind.kind), (kind.name.empty() ? "" : kind.name + ": ") + cost_text(kind.cost)});
  }
  print_table(out, rows, 2);
}

class InfoCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--json", "Print one line of JSON", json_);
    world_.declare(options);
    options.example("info land.world");
  }

  Exit run(Console& console) override {
    const Snapshot snapshot = world_.open(console).snapshot();
    Description world{snapshot.info(), snapshot.links().size(), std::nullopt};
    if (is_baked_world(world_.file())) world.file_bytes = std::filesystem::file_size(world_.file());
    json_ ? print_json(console.out, world) : print_text(console.out, world);
    return Exit::done;
  }

 private:
  WorldSource world_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_info() { return std::make_unique<InfoCommand>(); }

}  // namespace overland::tools
