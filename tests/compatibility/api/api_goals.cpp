// Uses the C++ API for goal sets and tolerances.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <overland/overland.hpp>

namespace {

using namespace overland;

void expect(bool holds, const char* text, int line) {
  if (holds) return;
  std::fprintf(stderr, "api_goals.cpp:%d: %s\n", line, text);
  std::exit(1);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

constexpr std::uint32_t food = 1;
constexpr std::uint32_t claimed = 2;

}  // namespace

int main() {
  const Result<World> world =
      World::create({.areas = {{0, 0, 100, 1}}, .read = [](const Rect&, std::span<Kind> kinds) -> Status {
                       std::ranges::fill(kinds, 1);
                       return {};
                     }});
  EXPECT(world);
  Pathfinder finder(*world);
  Path path;
  GoalSet items;
  const auto cost_of = [&](const GoalFilter& filter) {
    const PathStatus status = finder.find({.tolerance = 0.01, .goal_set = &items, .goal_filter = filter}, path);
    return status == PathStatus::found ? path.cost() : -1;
  };
  EXPECT(items.add(1, {10, 0}) && items.add(2, {20, 0}, food | claimed) && items.add(3, {30, 0}, food));
  EXPECT(items.size() == 3 && items.cell_of(2) == Cell{20, 0});
  EXPECT(cost_of({}) == 10);
  EXPECT(cost_of({.tags = food}) == 20);
  EXPECT(cost_of({.tags = food, .barred_tags = claimed}) == 30);
  EXPECT(items.item_near(path.points().back(), {.tags = food}) == 3U);
  EXPECT(cost_of({.accept = [](std::uint64_t item, void*) { return item == 2; }, .context = nullptr}) == 20);

  const GoalSet before = items;
  EXPECT(items.is_copy_of(before));
  EXPECT(items.remove(1) && !items.remove(1) && !items.is_copy_of(before));
  EXPECT(cost_of({}) == 20);
  items.clear();
  EXPECT(cost_of({}) == -1 && before.size() == 3);
}
