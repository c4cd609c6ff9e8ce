// Uses the C++ API for overlays, teams, orders, groups and saved crowds.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <overland/overland.hpp>

namespace {

using namespace overland;

void expect(bool holds, const char* text, int line) {
  if (holds) return;
  std::fprintf(stderr, "api_crowds.cpp:%d: %s\n", line, text);
  std::exit(1);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

void use_an_overlay(Overlay& overlay) {
  const std::vector<std::uint8_t> extras(20, 3);
  const Result<ZoneId> fog = overlay.add({.box = {10, 0, 1, 20}, .extras = extras});
  const Result<ZoneId> fire = overlay.add({.centre = {20, 10}, .radius = 30, .layer = 0, .blocked = true});
  EXPECT(fog && fire && *overlay.update());
  Pathfinder finder(overlay);
  Path path;
  EXPECT(finder.find({.goal = {39, 0}}, path) == PathStatus::start_blocked);
  EXPECT(overlay.change(*fire, {.box = {20, 0, 1, 20}, .extra = 2}) && *overlay.update({.work = 1'000'000}));
  finder.attach(overlay);
  EXPECT(finder.find({.goal = {39, 0}}, path) == PathStatus::found && path.cost() == 44);
  EXPECT(overlay.remove(*fog) && overlay.update());
  Requests requests(overlay, {.schedule = Schedule::lockstep});
  const Result<RequestId> request = requests.submit({.goal = {39, 0}});
  EXPECT(request && requests.finish() && requests.poll(*request, path) == PathStatus::found && path.cost() == 41);
  EXPECT(overlay.clear() && overlay.update());
  EXPECT(Pathfinder(overlay.snapshot()).find({.goal = {39, 0}}, path) == PathStatus::found && path.cost() == 39);
}

}  // namespace

int main() {
  const Result<World> world =
      World::create({.areas = {{0, 0, 40, 20}}, .read = [](const Rect&, std::span<Kind> kinds) -> Status {
                       std::ranges::fill(kinds, 1);
                       return {};
                     }});
  EXPECT(world);
  Result<Overlay> overlay = Overlay::create(*world, {.profiles = 1});
  EXPECT(overlay);
  use_an_overlay(*overlay);
  const Result<Field> field = Field::create(*overlay, std::array{FieldSource{{38, 1}}});
  Result<Crowd> crowd = Crowd::create(*world, {.schedule = Schedule::lockstep});
  EXPECT(field && crowd);

  const AgentTraits traits{.team = 1,
                           .solid_to = 3,
                           .priority = 2,
                           .pushable = true,
                           .speed_up_seconds = 0.2,
                           .turn_rate = 9,
                           .slowed_by_terrain = true};
  std::vector<AgentId> units;
  for (const double y : {1.5, 4.5, 7.5, 10.5, 13.5, 16.5})
    units.push_back(*crowd->add({.position = {2.5, y}, .traits = traits, .overlay = &*overlay}));
  const std::array<Vec2, 2> slots{{{-1, 0}, {1, 0}}};
  EXPECT(crowd->follow(units[0], *field) && crowd->hold(units[1]));
  EXPECT(crowd->set_traits(units[2], {}) && crowd->set_overlay(units[2], nullptr));
  EXPECT(crowd->order(units[2], {.quarry = units[0], .range = 2, .needs_sight = true}));
  EXPECT(crowd->order(units[3], {.area = {20, 9, 3, 3}}));
  EXPECT(crowd->order_group(std::span(units).last(2), {.centre = {30, 15}, .layer = 0},
                            {.shape = Formation::Shape::custom, .columns = 0, .spacing = 2, .slots = slots}));
  EXPECT(crowd->update(1));

  const std::array<const Field*, 1> fields{&*field};
  const std::array<const Overlay*, 1> overlays{&*overlay};
  const CrowdReferences references{.fields = fields, .overlays = overlays};
  const Result<std::vector<std::byte>> bytes = crowd->save(references);
  EXPECT(bytes);
  Result<Crowd> restored = Crowd::restore(*world, *bytes, references);
  EXPECT(restored && restored->checksum() == crowd->checksum());
  for (int tick = 0; tick < 200; ++tick) EXPECT(restored->update(0.1));
  for (const AgentId unit : units)
    EXPECT(restored->agent(unit)->state == (unit == units[1] ? AgentState::idle : AgentState::arrived));

  const SurfaceOrder home{.position = {5, 15}, .half_size = {3, 3}};
  EXPECT(restored->order_at(units[3], home) && restored->order_group_at(std::span(units).last(2), home));
  EXPECT(restored->update(2) && restored->agent(units[3])->facing.x < 0);
  EXPECT(restored->surface_agent(units[5])->facing.x < 0);
}
