// A unit walks across a meadow in a frame loop, and goes round a wall that is built in its way. It needs no file.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <overland/overland.hpp>

namespace {

void check(const auto& result) {
  if (result) return;
  std::fprintf(stderr, "walk: %s\n", result.error().message.c_str());
  std::exit(1);
}

}  // namespace

int main() {
  // Your game's own tiles go here. Kind 0 is blocked, and kind k costs k.
  const overland::Terrain meadow{.areas = {{.width = 100, .height = 60}},
                                 .read = [](const overland::Rect&, std::span<overland::Kind> kinds) {
                                   std::ranges::fill(kinds, 1);
                                   return overland::Status{};
                                 }};
  auto world = overland::World::create(meadow);
  check(world);

  auto crowd = overland::Crowd::create(*world, {.schedule = overland::Schedule::sliced});
  check(crowd);
  const auto unit = crowd->add({.position = {5.5, 30.5}, .speed = 12});
  check(unit);
  check(crowd->go_to(*unit, {95, 30}));

  for (int frame = 0; frame < 60 * 60; ++frame) {
    if (frame == 120) {
      overland::Edits edits;
      edits.fill({.x = 50, .y = 10, .width = 1, .height = 50}, 0);
      check(world->commit(edits));
      std::puts("a wall goes up at x = 50");
    }
    check(crowd->update(1.0 / 60));

    const overland::Agent agent = *crowd->agent(*unit);
    if (frame % 60 == 0) std::printf("%2d s: %.1f, %.1f\n", frame / 60, agent.position.x, agent.position.y);
    if (agent.state == overland::AgentState::arrived) {
      std::printf("arrived at %d,%d\n", agent.cell.x, agent.cell.y);
      return 0;
    }
  }
  return 1;
}
