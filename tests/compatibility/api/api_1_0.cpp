// Uses the C++ API as release 1.0 has it. The argument is a stem for the names of scratch files.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include <overland/overland.hpp>

namespace {

using namespace overland;

void expect(bool holds, const char* text, int line) {
  if (holds) return;
  std::fprintf(stderr, "api_1_0.cpp:%d: %s\n", line, text);
  std::exit(1);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

template <class T>
T take(Result<T> result) {
  expect(static_cast<bool>(result), result ? "" : result.error().message.c_str(), __LINE__);
  return *std::move(result);
}

// A field across zero, split by a river at x = 0 with one bridge at y = 10. Boats keep to the water.
constexpr Rect area{.x = -100, .y = 0, .width = 200, .height = 40};
constexpr Kind grass = 1;
constexpr Kind water = 200;
constexpr Cell west{-90, 10};
constexpr Cell east{90, 10};
constexpr Cell bridge{0, 10};

Terrain river_land() {
  return {.areas = {area},
          .read = [](const Rect& rect, std::span<Kind> kinds) -> Status {
            auto kind = kinds.begin();
            for (int y = rect.y; y < rect.y + rect.height; ++y) {
              for (int x = rect.x; x < rect.x + rect.width; ++x) *kind++ = x == 0 && y != 10 ? water : grass;
            }
            return {};
          },
          .moves = Moves::eight,
          .kinds = {{.kind = water, .name = "water", .cost = blocked}},
          .profiles = {{.name = "boat", .size = 1, .costs = {{water, 2}, {grass, blocked}}}},
          .placement = {.origin = {10, 20}, .cell_size = 0.5}};
}

double cost_in(const World& world) {
  Path path;
  return Pathfinder(world).find({.start = west, .goal = east}, path) == PathStatus::found ? path.cost() : -1;
}

void baking(const std::string& file) {
  const auto go_on = [](std::string_view, std::uint64_t, std::uint64_t) { return true; };
  EXPECT(take(bake(river_land(), file, {.threads = {.count = 2}, .progress = go_on})).file_bytes > 0);
  EXPECT(take(bake(river_land(), file, {.update = true})).chunks_built == 0);
  EXPECT(World::open(file + ".missing").error().code == ErrorCode::io);
  EXPECT(!World::open_memory({}));

  std::map<std::string, std::vector<std::byte>, std::less<>> archive;
  EXPECT(export_pages(file, [&](std::string_view name, std::span<const std::byte> bytes) {
    archive[std::string(name)].assign(bytes.begin(), bytes.end());
    return Status{};
  }));
  EXPECT(cost_in(take(World::open_pages([&](std::string_view name, std::vector<std::byte>& bytes) -> Status {
           const auto page = archive.find(name);
           if (page == archive.end()) return Error{ErrorCode::io, "no such page"};
           bytes = page->second;
           return {};
         }))) == 180);
}

void reading(World& world) {
  const Snapshot snapshot = world.snapshot();
  EXPECT(snapshot.version() == 0 && snapshot.info().bounds == area && take(verify(snapshot)).empty());
  Kind kind = 0;
  std::uint8_t cost = 0;
  EXPECT(snapshot.read_kinds({0, 0, 1, 1}, {&kind, 1}) && kind == water);
  EXPECT(snapshot.read_costs({0, 0, 1, 1}, *snapshot.profile("boat"), {&cost, 1}) && cost == 2);
  EXPECT(take(snapshot.position_of({2, 4})) == Position{11.25, 22.25, 0});
  EXPECT(take(snapshot.cell_at({11.25, 22.25})) == Cell{2, 4});
  EXPECT(cost_in(take(World::create(terrain_of(snapshot)))) == 180);

  const FocusId focus = take(world.add_focus({0, 0, 8, 8}));
  EXPECT(world.move_focus(focus, area));
  world.wait_idle();
  EXPECT(world.stats().resident_bytes > 0 && world.remove_focus(focus) && world.evict());
}

void searching(const World& world) {
  Pathfinder finder(world);
  Path path;
  Trace trace;
  EXPECT(finder.find({.start = west, .goal = east, .algorithm = Algorithm::astar, .trace = &trace}, path) ==
         PathStatus::found);
  EXPECT(path.points().size() == 2 && path.links().empty() && path.cost() == 180 && trace.nodes_expanded > 0);
  EXPECT(to_string(finder.find({.start = west, .goal = {0, 0}}, path)) == "goal_blocked");
  EXPECT(finder.find({.start = west, .goal = {0, 0}, .smooth = true, .nearest = true}, path) == PathStatus::nearest);

  finder.begin({.start = west, .goal = east, .first_stretch = true});
  while (finder.resume({.work = 10}, path) == PathStatus::pending) continue;
  while (path.status() == PathStatus::first_stretch) finder.extend(path);
  EXPECT(path.cost() == 180);
  const Query to_bridge{.start = west, .goal = bridge, .algorithm = Algorithm::optimal};
  EXPECT(finder.find_all({&to_bridge, 1}, {&path, 1}) && path.cost() == 90);

  std::vector<CellCost> range;
  EXPECT(take(finder.reachable(west, east)) && take(finder.estimate(west, east)) > 170);
  EXPECT(take(finder.raycast({-5, 0}, {5, 0})).hit == Cell{0, 0});
  EXPECT(take(finder.random_reachable(west, {0, 0, 1, 40}, 1)) == bridge);
  EXPECT(finder.movement_range(west, 1, range) && range.size() == 5);
  EXPECT(take(finder.region(west)) == take(finder.region(east)));
}

void editing(World& world, const std::string& save) {
  Pathfinder finder(world.snapshot());
  Path path;
  finder.find({.start = west, .goal = east}, path);
  const std::vector<std::byte> untouched = take(world.save_to_memory());

  Edits edits;
  edits.place_disc({0.5, 10.5}, 2);
  std::vector<Cell> cut_off;
  EXPECT(finder.would_cut_off(edits, west, {&east, 1}, cut_off) && cut_off.size() == 1);
  const CommitReport report = take(world.commit(edits));
  EXPECT(report.version == 1 && cost_in(world) == -1 && world.still_valid(path).cell == Cell{-2, 10});
  EXPECT(take(finder.reachable(west, east)));
  finder.attach(world);
  EXPECT(!take(finder.reachable(west, east)));

  edits.clear();
  edits.add_link({.from = west, .to = east, .cost = 7, .tag = 42});
  const LinkId ferry = take(world.commit(edits)).links.front();
  EXPECT(finder.find({.start = east, .goal = west}, path) == PathStatus::found && path.links().front().tag == 42);
  EXPECT(world.save(save) && world.snapshot().links().size() == 1);

  edits.clear();
  edits.enable(ferry, false);
  edits.remove(report.obstacles.front());
  edits.set(bridge, 3);
  world.commit_async(edits, [](const Result<CommitReport>& done) { EXPECT(done); });
  world.wait_idle();
  EXPECT(cost_in(world) == 182);
  EXPECT(world.load(save) && cost_in(world) == 7);
  EXPECT(world.load_from_memory(untouched, {.replay = false}) && cost_in(world) == 180);

  edits.clear();
  edits.add_terrain({.x = 100, .y = 10, .width = 1, .height = 1}, {&grass, 1});
  EXPECT(world.commit(edits) && take(finder.reachable(west, {100, 10})));
  const ProfileId giant = take(world.add_profile({.name = "giant", .size = 2}));
  EXPECT(!take(finder.reachable(west, east, {.profile = giant})));
}

void moving(const World& world) {
  Requests requests(world, {.schedule = Schedule::sliced});
  Path path;
  const RequestId request = take(requests.submit({.start = west, .goal = east}, {.priority = 1}));
  EXPECT(requests.poll(request, path) == PathStatus::pending && requests.finish());
  EXPECT(requests.poll(request, path) == PathStatus::found && !requests.cancel(request));

  Follower follower(requests);
  follower.go_to(east);
  Guidance guidance{.next = west};
  for (int frame = 0; frame < 400 && guidance.state != FollowState::arrived; ++frame) {
    EXPECT(requests.update({.time = std::chrono::seconds(1)}));
    guidance = take(follower.update(guidance.next));
  }
  EXPECT(guidance.next == east);

  const FieldSource source{.cell = east};
  Field field = take(Field::create(world, {&source, 1}));
  EXPECT(std::abs(take(field.at(west)).cost - 180) < 1);
  const Influence threat{.cell = west, .strength = 8};
  float felt = 0;
  EXPECT(read_influence(world.snapshot(), {&threat, 1}, {west.x, west.y, 1, 1}, {&felt, 1}) && felt == 8);

  Crowd crowd = take(Crowd::create(world, {.schedule = Schedule::lockstep}));
  const AgentId runner = take(crowd.add({.position = {-20.5, 30.5}, .speed = 20}));
  const AgentId drifter = take(crowd.add({.position = {50.5, 5.5}, .speed = 20}));
  EXPECT(crowd.go_to(runner, {20, 30}) && crowd.follow(drifter, field));
  for (int frame = 0; frame < 200; ++frame) EXPECT(crowd.update(0.05));
  std::vector<Agent> agents;
  EXPECT(crowd.read_agents(agents) && agents.size() == 2 && take(crowd.agent(drifter)).cell == east);
  EXPECT(std::ranges::all_of(agents, [](const Agent& agent) { return agent.state == AgentState::arrived; }));
}

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc == 2 && algorithm_version >= 1);
  const std::string file = std::string(argv[1]) + ".world";
  const std::string save = std::string(argv[1]) + ".save";
  baking(file);
  {
    World world = take(World::open(file, {.memory_budget = 16 << 20}));
    reading(world);
    searching(world);
    moving(world);
    editing(world, save);
  }
  return std::remove(file.c_str()) != 0 || std::remove(save.c_str()) != 0;
}
