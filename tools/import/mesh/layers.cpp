// Splits a surface into layers. Level terraces are joined into sheets wherever they do not clash, and sheets that clash
// get different layers. Seams run along the borders left between sheets.
#include <algorithm>
#include <bitset>
#include <numeric>
#include <set>

#include "tools/import/mesh/surface.hpp"

namespace overland::tools::mesh {
namespace {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::int32_t root(std::int32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  // The root of `kept` stays the root.
  void join(std::int32_t kept, std::int32_t other) { parents_[root(other)] = root(kept); }

 private:
  std::vector<std::int32_t> parents_;
};

// Calls `visit(from, to)` for each step that an agent can take east or south.
template <class Visit>
void each_step(const Surface& surface, Visit&& visit) {
  surface.each([&](std::int32_t, std::int32_t, std::int32_t from) {
    for (const std::int32_t to : {surface.footholds[from].east, surface.footholds[from].south}) {
      if (to != no_foothold) visit(from, to);
    }
  });
}

using Pair = std::pair<std::int32_t, std::int32_t>;

struct Border {
  std::int32_t one;
  std::int32_t other;
  std::int32_t length;
};

// Connected footholds of one level. They are numbered from the lowest up.
struct Terraces {
  std::vector<std::int32_t> of_foothold;
  std::int32_t count = 0;
  std::vector<Border> borders;
  // Terraces that cannot share a layer: one is above the other, or beside it with no step between.
  std::vector<Pair> clashes;
};

void number_terraces(const Surface& surface, Terraces& terraces) {
  const auto& footholds = surface.footholds;
  DisjointSets sets(footholds.size());
  each_step(surface, [&](std::int32_t from, std::int32_t to) {
    if (footholds[from].level == footholds[to].level) sets.join(from, to);
  });
  std::vector<std::int32_t> roots;
  surface.each([&](std::int32_t, std::int32_t, std::int32_t number) {
    if (sets.root(number) == number) roots.push_back(number);
  });
  std::ranges::stable_sort(roots, {}, [&](std::int32_t root) { return footholds[root].level; });
  terraces.of_foothold.resize(footholds.size());
  for (const std::int32_t root : roots) terraces.of_foothold[root] = terraces.count++;
  surface.each([&](std::int32_t, std::int32_t, std::int32_t number) {
    terraces.of_foothold[number] = terraces.of_foothold[sets.root(number)];
  });
}

void find_borders(const Surface& surface, Terraces& terraces) {
  std::vector<Pair> steps;
  each_step(surface, [&](std::int32_t from, std::int32_t to) {
    const Pair pair = std::minmax(terraces.of_foothold[from], terraces.of_foothold[to]);
    if (pair.first != pair.second) steps.push_back(pair);
  });
  std::ranges::sort(steps);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i == 0 || steps[i] != steps[i - 1]) terraces.borders.push_back({steps[i].first, steps[i].second, 0});
    ++terraces.borders.back().length;
  }
}

void find_clashes(const Surface& surface, Terraces& terraces) {
  auto& clashes = terraces.clashes;
  const auto remove_repeats = [&] {
    std::ranges::sort(clashes);
    clashes.erase(std::unique(clashes.begin(), clashes.end()), clashes.end());
  };
  std::size_t tidy_at = 1 << 12;
  surface.each([&](std::int32_t x, std::int32_t y, std::int32_t number) {
    const auto clash_with = [&](Pair column, std::int32_t except) {
      for (std::int32_t other = column.first; other < column.second; ++other) {
        if (other == except || surface.footholds[other].kind == 0) continue;
        const Pair pair = std::minmax(terraces.of_foothold[number], terraces.of_foothold[other]);
        if (clashes.empty() || clashes.back() != pair) clashes.push_back(pair);
      }
    };
    clash_with({number + 1, surface.column(x, y).second}, no_foothold);
    if (x + 1 < surface.width) clash_with(surface.column(x + 1, y), surface.footholds[number].east);
    if (y + 1 < surface.height) clash_with(surface.column(x, y + 1), surface.footholds[number].south);
    if (clashes.size() < tidy_at) return;
    remove_repeats();
    tidy_at = std::max(tidy_at, 2 * clashes.size());
  });
  remove_repeats();
}

struct Sheets {
  DisjointSets sets;
  std::vector<std::vector<std::int32_t>> clashes;  // Of each root, with terraces.
  std::int64_t seam_length = 0;
};

// Joins across each border in turn, unless the sheets on its two sides clash.
Sheets join_in_order(const Terraces& terraces) {
  Sheets sheets{DisjointSets(terraces.count), std::vector<std::vector<std::int32_t>>(terraces.count)};
  for (const auto& [one, other] : terraces.clashes) {
    sheets.clashes[one].push_back(other);
    sheets.clashes[other].push_back(one);
  }
  std::set<Pair> kept_apart;
  for (const Border& border : terraces.borders) {
    std::int32_t more = sheets.sets.root(border.one);
    std::int32_t fewer = sheets.sets.root(border.other);
    if (more == fewer) continue;
    if (sheets.clashes[more].size() < sheets.clashes[fewer].size()) std::swap(more, fewer);
    auto& moved = sheets.clashes[fewer];
    if (kept_apart.contains({more, fewer}) ||
        std::ranges::any_of(moved, [&](std::int32_t terrace) { return sheets.sets.root(terrace) == more; })) {
      kept_apart.emplace(more, fewer);
      sheets.seam_length += border.length;
      continue;
    }
    sheets.sets.join(more, fewer);
    sheets.clashes[more].insert(sheets.clashes[more].end(), moved.begin(), moved.end());
    std::vector<std::int32_t>().swap(moved);
  }
  return sheets;
}

// Joining from the bottom up parts a bridge from the land at its ends, from the top down a cave from the hill at its
// mouth, and by longest border two floors at their narrowest stair. The order that leaves the shortest seams wins.
Sheets join_best(Terraces& terraces) {
  std::ranges::stable_sort(terraces.borders, {}, &Border::other);
  Sheets best = join_in_order(terraces);
  for (const auto key : {&Border::one, &Border::length}) {
    if (best.seam_length == 0) break;
    std::ranges::stable_sort(terraces.borders, std::greater<>(), key);
    Sheets sheets = join_in_order(terraces);
    if (sheets.seam_length < best.seam_length) best = std::move(sheets);
  }
  return best;
}

}  // namespace

void drop_small_regions(Surface& surface, double least) {
  DisjointSets regions(surface.footholds.size());
  each_step(surface, [&](std::int32_t from, std::int32_t to) { regions.join(from, to); });
  std::vector<std::int32_t> sizes(surface.footholds.size());
  surface.each([&](std::int32_t, std::int32_t, std::int32_t number) { ++sizes[regions.root(number)]; });
  surface.each([&](std::int32_t, std::int32_t, std::int32_t number) {
    if (sizes[regions.root(number)] < least) surface.footholds[number].kind = 0;
  });
}

int assign_layers(Surface& surface) {
  Terraces terraces;
  number_terraces(surface, terraces);
  find_borders(surface, terraces);
  find_clashes(surface, terraces);
  Sheets sheets = join_best(terraces);

  // From the lowest sheet up, each takes the first layer that is free of all that it clashes with.
  std::vector<int> layers(terraces.count, -1);
  int count = 0;
  for (std::int32_t terrace = 0; terrace < terraces.count; ++terrace) {
    const std::int32_t sheet = sheets.sets.root(terrace);
    if (layers[sheet] >= 0) continue;
    std::bitset<layer_limit + 1> taken;
    for (const std::int32_t other : sheets.clashes[sheet]) {
      if (const int layer = layers[sheets.sets.root(other)]; layer >= 0) taken[layer] = true;
    }
    int layer = 0;
    while (taken[layer]) ++layer;
    if (layer == layer_limit) return 0;
    layers[sheet] = layer;
    count = std::max(count, layer + 1);
  }
  surface.each([&](std::int32_t, std::int32_t, std::int32_t number) {
    surface.footholds[number].layer = static_cast<std::uint8_t>(layers[sheets.sets.root(terraces.of_foothold[number])]);
  });
  return count;
}

}  // namespace overland::tools::mesh
