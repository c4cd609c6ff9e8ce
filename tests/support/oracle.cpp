// The right answers, by plain Dijkstra over a flat grid. It shares no code with the library, not even the step rule.
#include "tests/support/oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>
#include <sstream>
#include <utility>

namespace overland::test {
namespace {

int direction(int from, int to) { return to > from ? 1 : to < from ? -1 : 0; }

std::vector<std::uint8_t> standing_costs(const Grid& grid, const Profile& profile) {
  std::array<std::uint8_t, 256> table{};
  std::iota(table.begin(), table.end(), std::uint8_t{0});
  for (const KindCost& entry : profile.costs) table[entry.kind] = entry.cost;
  std::vector<std::uint8_t> costs(grid.kinds.size());
  for (std::size_t index = 0; index < costs.size(); ++index) {
    const Cell anchor = grid.cell_at(index);
    costs[index] = table[grid.kinds[index]];
    for (int part = 1; part < profile.size * profile.size; ++part) {
      const Cell under{anchor.x + part % profile.size, anchor.y + part / profile.size, anchor.layer};
      if (!grid.contains(under) || table[grid.at(under)] == 0) costs[index] = 0;
    }
  }
  return costs;
}

template <class... Parts>
std::string sentence(const Parts&... parts) {
  std::ostringstream out;
  out.precision(12);
  (out << ... << parts);
  return out.str();
}

}  // namespace

Oracle::Oracle(Grid grid, ProfileId profile, std::uint32_t barred_links) : grid_(std::move(grid)) {
  const auto number = static_cast<std::size_t>(profile);
  const Profile walker = number == 0 ? Profile{} : grid_.profiles.at(number - 1);
  costs_ = standing_costs(grid_, walker);
  if (walker.wall_distance >= 1) add_wall_penalty(walker);
  for (std::size_t index = 0; index < grid_.links.size(); ++index) {
    const Link& link = grid_.links[index];
    if (!link.enabled || (link.profiles >> number & 1) == 0 || (link.groups & barred_links) != 0) continue;
    if (!open(link.from) || !open(link.to)) continue;
    const LinkId id{index + 1};
    exits_.emplace(grid_.index_of(link.from), Exit{link.to, link.cost, id, link.tag});
    if (link.two_way) exits_.emplace(grid_.index_of(link.to), Exit{link.from, link.cost, id, link.tag});
  }
}

void Oracle::add_wall_penalty(const Profile& profile) {
  const auto reach = static_cast<int>(profile.wall_distance);
  for (std::size_t index = 0; index < costs_.size(); ++index) {
    const Cell cell = grid_.cell_at(index);
    bool near_wall = false;
    for (int dy = -reach; dy <= reach; ++dy)
      for (int dx = -reach; dx <= reach; ++dx)
        near_wall |= std::hypot(dx, dy) <= profile.wall_distance && !open({cell.x + dx, cell.y + dy, cell.layer});
    if (near_wall && costs_[index] != 0)
      costs_[index] = static_cast<std::uint8_t>(std::min(255, costs_[index] + profile.wall_penalty));
  }
}

double Oracle::step_cost(Cell from, int dx, int dy) const {
  const int here = cost_at(from);
  const int there = cost_at({from.x + dx, from.y + dy, from.layer});
  if (here == 0 || there == 0) return no_path;
  if (dx == 0 || dy == 0) return (here + there) / 2.0;
  const int open_sides = static_cast<int>(open({from.x + dx, from.y, from.layer})) +
                         static_cast<int>(open({from.x, from.y + dy, from.layer}));
  const int needed = grid_.moves == Moves::eight_cut ? 1 : grid_.moves == Moves::eight ? 2 : 3;
  return open_sides < needed ? no_path : std::sqrt(2.0) * (here + there) / 2;
}

std::vector<double> Oracle::flood(std::span<const Cell> sources, const Cell* goal) const {
  using Entry = std::pair<double, std::size_t>;
  std::vector<double> best(costs_.size(), no_path);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto offer = [&](Cell cell, double cost) {
    if (cost == no_path || cost >= best[grid_.index_of(cell)]) return;
    best[grid_.index_of(cell)] = cost;
    queue.emplace(cost, grid_.index_of(cell));
  };
  for (const Cell source : sources)
    if (open(source)) offer(source, 0);
  while (!queue.empty()) {
    const auto [cost, index] = queue.top();
    queue.pop();
    if (cost > best[index]) continue;
    const Cell cell = grid_.cell_at(index);
    if (goal != nullptr && cell == *goal) break;
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx)
        if (dx != 0 || dy != 0) offer({cell.x + dx, cell.y + dy, cell.layer}, cost + step_cost(cell, dx, dy));
    for (auto [exit, end] = exits_.equal_range(index); exit != end; ++exit)
      offer(exit->second.to, cost + exit->second.cost);
  }
  return best;
}

std::vector<double> Oracle::distances(std::span<const Cell> sources) const { return flood(sources, nullptr); }

double Oracle::distance(Cell start, Cell goal) const {
  return open(goal) ? flood({&start, 1}, &goal)[grid_.index_of(goal)] : no_path;
}

double Oracle::walk_cost(Cell from, Cell to) const {
  const int dx = direction(from.x, to.x);
  const int dy = direction(from.y, to.y);
  if (from.layer != to.layer || !open(from) || !open(to)) return no_path;
  if (dx != 0 && dy != 0 && (to.x - from.x) * dx != (to.y - from.y) * dy) return no_path;
  double total = 0;
  for (Cell cell = from; cell != to; cell = {cell.x + dx, cell.y + dy, cell.layer}) total += step_cost(cell, dx, dy);
  return total;
}

// Clips the line against each nearby cell, where the library walks along it.
double Oracle::line_cost(Cell from, Cell to) const {
  if (from.layer != to.layer || !open(from) || !open(to)) return no_path;
  const std::int64_t across = std::abs(to.x - from.x);
  const std::int64_t down = std::abs(to.y - from.y);
  if (across == 0 || down == 0) return walk_cost(from, to);
  const std::int64_t whole = 2 * across * down;
  std::int64_t total = 0;
  for (int x = 0; x <= across; ++x) {
    const std::int64_t enters = std::max<std::int64_t>(0, (2 * x - 1) * down);
    const std::int64_t leaves = std::min(whole, (2 * x + 1) * down);
    for (auto y = static_cast<int>(enters / (2 * across)); y <= down && (2 * y - 1) * across <= leaves; ++y) {
      const std::int64_t inside = std::min(leaves, (2 * y + 1) * across) - std::max(enters, (2 * y - 1) * across);
      if (inside < 0) continue;
      const int cost = cost_at({from.x + x * direction(from.x, to.x), from.y + y * direction(from.y, to.y), to.layer});
      if (cost == 0) return no_path;
      total += inside * cost;
    }
  }
  return static_cast<double>(total) / static_cast<double>(whole) * std::hypot(across, down);
}

double Oracle::link_cost(Cell from, Cell to, const LinkUse& use) const {
  if (!open(from)) return no_path;
  for (auto [entry, end] = exits_.equal_range(grid_.index_of(from)); entry != end; ++entry) {
    const Exit& exit = entry->second;
    if (exit.to == to && exit.link == use.link && exit.tag == use.tag) return exit.cost;
  }
  return no_path;
}

std::string Oracle::fault(std::span<const Cell> points, std::span<const LinkUse> links, double cost,
                          bool smooth) const {
  if (points.empty()) return "the path has no points";
  if (!open(points.front())) return sentence("the path starts on a blocked cell, ", points.front());
  double total = 0;
  std::size_t links_taken = 0;
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    const Cell from = points[index];
    const Cell to = points[index + 1];
    const bool by_link = links_taken < links.size() && links[links_taken].point == index;
    if (!by_link && from == to) return sentence("the path repeats ", from);
    double leg = by_link ? link_cost(from, to, links[links_taken++]) : walk_cost(from, to);
    if (leg == no_path && smooth && !by_link) leg = line_cost(from, to);
    if (leg == no_path) return sentence(by_link ? "no such link" : "no way", " from ", from, " to ", to);
    total += leg;
  }
  if (links_taken != links.size()) return "the path lists a link that it does not take";
  if (std::abs(total - cost) > 1e-9 * (1 + total)) return sentence("the path costs ", total, ", not ", cost);
  return {};
}

std::string Oracle::fault(const Path& path, Cell start, Cell goal, bool smooth) const {
  if (path.points().empty()) return sentence("no path: ", to_string(path.status()), ' ', path.error().message);
  if (path.points().front() != start) return sentence("it starts at ", path.points().front(), ", not ", start);
  if (path.points().back() != goal) return sentence("it ends at ", path.points().back(), ", not ", goal);
  return fault(path, smooth);
}

}  // namespace overland::test
