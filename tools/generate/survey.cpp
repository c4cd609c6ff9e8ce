// Drains every site to the sea, founds towns, and joins neighbouring towns by their cheapest roads.
#include "tools/generate/survey.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <queue>
#include <set>
#include <tuple>

namespace overland::tools {
namespace {

constexpr std::int64_t site_limit = 1 << 17;
constexpr std::int32_t town_spacing = 10;  // In sites.
constexpr std::int32_t nowhere = -1;

// No two entries are equal, so every standard library pops them in one order.
using Entry = std::pair<std::int32_t, std::int32_t>;  // A key and a site.
using Frontier = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

constexpr std::uint8_t opposite(std::uint8_t direction) { return direction ^ 4; }

class Surveyor {
 public:
  Surveyor(Survey& survey, std::vector<Land> lands, Dice dice)
      : survey_(survey), sites_(survey.sites), lands_(std::move(lands)), count_(std::ssize(lands_)), dice_(dice) {}

  // Floods the land from the sea, lowest site first. Each site drains to the one from which the flood reached it.
  void drain() {
    Frontier frontier;
    std::vector<std::int32_t> order;
    for (std::int32_t site = 0; site < count_; ++site) {
      if (!on_land(site)) frontier.emplace(std::numeric_limits<std::int32_t>::min(), site);
    }
    while (!frontier.empty()) {
      const std::int32_t site = frontier.top().second;
      frontier.pop();
      for (std::uint8_t direction = 0; direction < 8; ++direction) {
        const std::int32_t next = neighbour(site, direction);
        if (next == nowhere || !on_land(next) || sites_[next].catchment > 0) continue;
        sites_[next] = {.catchment = 1, .downstream = opposite(direction)};
        order.push_back(next);
        frontier.emplace(
            lands_[next].elevation / 2 + std::max(lands_[next].relief + 2000, 0) * 2 + dice_.within(1500, next, 0),
            next);
      }
    }
    for (auto site = order.rbegin(); site != order.rend(); ++site) {
      const std::int32_t below = neighbour(*site, sites_[*site].downstream);
      if (on_land(below)) sites_[below].catchment += sites_[*site].catchment;
    }
  }

  // One town in each district, on easy ground if a few tries find any.
  void found_towns() {
    for (std::int32_t top = 0; top < survey_.rows; top += town_spacing) {
      for (std::int32_t left = 0; left < survey_.columns; left += town_spacing) {
        for (int attempt = 0; attempt < 4; ++attempt) {
          const Dice dice = dice_.fork(attempt);
          const std::int32_t x = left + dice.below(std::min(town_spacing - 2, survey_.columns - left), left, top);
          const std::int32_t y = top + dice.below(std::min(town_spacing - 2, survey_.rows - top), left + 1, top);
          const std::int32_t site = y * survey_.columns + x;
          if (lands_[site].elevation < 800 || lands_[site].relief > 0 || has_stream(site)) continue;
          sites_[site].town = true;
          break;
        }
      }
    }
  }

  // Builds a minimum spanning forest of the towns, and some more roads to close loops.
  void build_roads() {
    claim_land();
    std::vector<std::int32_t> network(count_);
    std::iota(network.begin(), network.end(), 0);
    const auto network_of = [&](std::int32_t town) {
      while (network[town] != town) town = network[town] = network[network[town]];
      return town;
    };
    std::set<std::pair<std::int32_t, std::int32_t>> considered;
    for (const auto& [cost, site, direction] : crossings()) {
      const std::int32_t next = neighbour(site, direction);
      const auto [one, other] = std::minmax(claims_[site].town, claims_[next].town);
      if (!considered.emplace(one, other).second) continue;
      const bool needed = network_of(one) != network_of(other);
      if (!needed && !dice_.happens(chance_of(0.25), one, other)) continue;
      network[network_of(one)] = network_of(other);
      pave(site, direction);
      pave_to_town(site);
      pave_to_town(next);
    }
  }

 private:
  struct Claim {
    std::int32_t cost = std::numeric_limits<std::int32_t>::max();
    std::int32_t town = nowhere;
    std::uint8_t homeward = 0;
  };
  using Crossing = std::tuple<std::int32_t, std::int32_t, std::uint8_t>;  // A cost, a site and a direction.

  [[nodiscard]] bool on_land(std::int32_t site) const { return lands_[site].elevation >= 0; }
  [[nodiscard]] bool has_stream(std::int32_t site) const { return sites_[site].catchment >= Survey::stream_catchment; }

  [[nodiscard]] std::int32_t neighbour(std::int32_t site, std::uint8_t direction) const {
    const std::int32_t x = site % survey_.columns + compass[direction].x;
    const std::int32_t y = site / survey_.columns + compass[direction].y;
    return survey_.has(x, y) ? y * survey_.columns + x : nowhere;
  }

  [[nodiscard]] std::int32_t step_cost(std::int32_t from, std::int32_t to, std::uint8_t direction) const {
    const auto toll = [&](std::int32_t site) {
      return 8 + dice_.below(4, site, 1) + std::max(lands_[site].relief, 0) / 100 + (has_stream(site) ? 20 : 0) +
             (lands_[site].elevation < 800 ? 20 : 0);
    };
    return (toll(from) + toll(to)) * (direction % 2 == 0 ? 5 : 7);
  }

  // Gives each site to the town from which it is cheapest to reach.
  void claim_land() {
    claims_.resize(count_);
    Frontier frontier;
    for (std::int32_t site = 0; site < count_; ++site) {
      if (!sites_[site].town) continue;
      claims_[site] = {.cost = 0, .town = site};
      frontier.emplace(0, site);
    }
    while (!frontier.empty()) {
      const auto [cost, site] = frontier.top();
      frontier.pop();
      if (cost > claims_[site].cost) continue;
      for (std::uint8_t direction = 0; direction < 8; ++direction) {
        const std::int32_t next = neighbour(site, direction);
        if (next == nowhere || !on_land(next)) continue;
        const std::int32_t total = cost + step_cost(site, next, direction);
        if (total >= claims_[next].cost) continue;
        claims_[next] = {total, claims_[site].town, opposite(direction)};
        frontier.emplace(total, next);
      }
    }
  }

  // The steps from one town's land to another's, by the cost of the whole road.
  [[nodiscard]] std::vector<Crossing> crossings() const {
    std::vector<Crossing> found;
    for (std::int32_t site = 0; site < count_; ++site) {
      if (claims_[site].town == nowhere) continue;
      for (std::uint8_t direction = 0; direction < 4; ++direction) {
        const std::int32_t next = neighbour(site, direction);
        if (next == nowhere || claims_[next].town == nowhere || claims_[next].town == claims_[site].town) continue;
        found.emplace_back(claims_[site].cost + step_cost(site, next, direction) + claims_[next].cost, site, direction);
      }
    }
    std::ranges::sort(found);
    return found;
  }

  void pave(std::int32_t site, std::uint8_t direction) {
    sites_[site].roads |= 1 << direction;
    sites_[neighbour(site, direction)].roads |= 1 << opposite(direction);
  }

  void pave_to_town(std::int32_t site) {
    for (; !sites_[site].town; site = neighbour(site, claims_[site].homeward)) pave(site, claims_[site].homeward);
  }

  const Survey& survey_;
  std::vector<Site>& sites_;
  std::vector<Land> lands_;
  std::ptrdiff_t count_;
  Dice dice_;
  std::vector<Claim> claims_;
};

}  // namespace

Survey survey_land(const Landform& landform, std::int32_t width, std::int32_t height, Dice dice) {
  Survey survey{.level = 3};
  do {
    ++survey.level;
    survey.columns = ((width - 1) >> survey.level) + 1;
    survey.rows = ((height - 1) >> survey.level) + 1;
  } while (std::int64_t{survey.columns} * survey.rows > site_limit);
  survey.sites.resize(static_cast<std::size_t>(survey.columns) * survey.rows);

  Surveyor surveyor(survey, landform.sample({0, 0, survey.columns, survey.rows}, survey.level), dice);
  surveyor.drain();
  surveyor.found_towns();
  surveyor.build_roads();
  return survey;
}

}  // namespace overland::tools
