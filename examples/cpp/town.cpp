// Bakes a town from geometry, and streams it under 32 MiB while 300 people call on each other and a house is razed.
// usage: town FILE [METRES]
#include "town.hpp"

#include <cstdio>
#include <cstdlib>
#include <random>

#include <overland/overland.hpp>

namespace {

constexpr int people = 300;
constexpr int frames_a_second = 10;

void check(const auto& outcome) {
  if (outcome) return;
  std::fprintf(stderr, "town: %s\n", outcome.error().message.c_str());
  std::exit(1);
}

auto must(auto result) {
  check(result);
  return result;
}

void bake_town(const char* file, double side) {
  const overland::GeometrySource source{
      .bounds = {{0, 0}, {side, side}},
      .read = [](const overland::WorldBox& area, overland::Geometry& tile) { return town::add_scene(area, tile); }};
  const auto report = must(overland::bake_geometry(source, file, {.update = true}));
  std::printf("baked %d of %d tiles\n", static_cast<int>(report->tiles_baked), static_cast<int>(report->tiles));
}

// The world bakes the house's ground again in the background, and then changes all at once.
void raze(overland::World& world, town::Lot lot) {
  overland::Geometry scene;
  check(town::add_scene(overland::surroundings(world.snapshot().info(), lot.house()), scene, lot));
  overland::Edits edits;
  overland::rebake(edits, lot.house(), std::move(scene));
  world.commit_async(std::move(edits), [](const overland::Result<overland::CommitReport>& report) { check(report); });
}

// Some floor of the same house or of one next to it.
overland::Position pick_floor_near(overland::Position place, int lots, std::minstd_rand& random) {
  const town::Lot own = town::Lot::at(place.x, place.y);
  const auto near = [&](int index) { return std::clamp(index + static_cast<int>(random() % 3) - 1, 0, lots - 1); };
  const town::Lot lot{near(own.column), near(own.row)};
  const overland::Position floor = lot.middle(static_cast<int>(random() % (lot.storeys() + 1)));
  return {floor.x + static_cast<int>(random() % 13) - 6, floor.y + static_cast<int>(random() % 5) - 2, floor.height};
}

}  // namespace

int main(int count, char** words) {
  const int lots = count > 2 ? std::atoi(words[2]) / static_cast<int>(town::lot_side) : 9;
  if (count < 2 || lots < 2) return std::fputs("usage: town FILE [METRES], of 200 or more\n", stderr), 2;
  bake_town(words[1], lots * town::lot_side);
  auto world = must(overland::World::open(words[1], {.memory_budget = 32 << 20}));
  const town::Lot doomed{1, 1};
  const overland::Position player = doomed.middle();
  check(world->add_focus_around(player, 80));

  auto crowd =
      must(overland::Crowd::create(*world, {.schedule = overland::Schedule::sliced, .planning = {.work = 200'000}}));
  std::minstd_rand random;
  for (int person = 0; person < people; ++person) {
    const town::Lot home{person % lots, person / lots % lots};
    check(crowd->add_at(
        {.position = pick_floor_near(home.middle(), lots, random), .speed = 4, .follow = {.nearest = true}}));
  }

  std::vector<overland::SurfaceAgent> agents;
  int visits = 0;
  for (int frame = 1; frame <= 180 * frames_a_second; ++frame) {
    if (frame == 60 * frames_a_second) raze(*world, doomed);
    check(crowd->update(1.0 / frames_a_second));
    check(crowd->read_surface_agents(agents));
    int upstairs = 0;
    int stuck = 0;
    for (const overland::SurfaceAgent& agent : agents) {
      upstairs += agent.position.height > town::land_at(agent.position.x, agent.position.y) + 2 ? 1 : 0;
      stuck += agent.state == overland::AgentState::stuck ? 1 : 0;
      visits += agent.state == overland::AgentState::arrived ? 1 : 0;
      if (agent.state == overland::AgentState::arrived || agent.state == overland::AgentState::idle)
        check(crowd->go_to_position(agent.id, pick_floor_near(agent.position, lots, random)));
    }
    if (frame % (30 * frames_a_second) == 0)
      std::printf("%3d s: %d visits, %d upstairs, %d stuck, at most %zu KiB in memory\n", frame / frames_a_second,
                  visits, upstairs, stuck, world->stats().peak_resident_bytes / 1024);
  }

  world->wait_idle();
  const bool still_stands = must(overland::Pathfinder(*world).snap(doomed.middle(1)))->has_value();
  std::puts(still_stands ? "the house still stands" : "the house is gone");
  return still_stands || visits == 0 ? 1 : 0;
}
