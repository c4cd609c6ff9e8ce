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

int side_of(int dx, int dy) { return dx != 0 ? 1 + dx : 2 + dy; }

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
  if (!grid_.walls.empty() || !grid_.seams.empty()) note_edges();
  note_costs(walker);
  for (std::size_t index = 0; index < grid_.links.size(); ++index) {
    const Link& link = grid_.links[index];
    if (!link.enabled || (link.profiles >> number & 1) == 0 || (link.groups & barred_links) != 0) continue;
    if (!open(link.from) || !open(link.to)) continue;
    const LinkId id = grid_.id_of_link(index);
    exits_.emplace(grid_.index_of(link.from), Exit{link.to, link.cost, id, link.tag});
    if (link.two_way) exits_.emplace(grid_.index_of(link.to), Exit{link.from, link.cost, id, link.tag});
  }
}

void Oracle::note_edges() {
  for (std::size_t index = 0; index < grid_.kinds.size(); ++index) {
    const int layer = grid_.cell_at(index).layer;
    layers_beyond_.push_back({layer, layer, layer, layer});
  }
  const auto lead = [this](Cell cell, int dx, int dy, int layer) {
    if (grid_.contains(cell)) layers_beyond_[grid_.index_of(cell)][side_of(dx, dy)] = layer;
  };
  const auto join = [&](Cell first, CellEdge edge, int second_layer, bool joined) {
    const int dx = edge == CellEdge::east ? 1 : 0;
    lead(first, dx, 1 - dx, joined ? second_layer : -1);
    lead({first.x + dx, first.y + 1 - dx, second_layer}, -dx, dx - 1, joined ? first.layer : -1);
  };
  for (std::size_t index = 0; index < grid_.kinds.size(); ++index)
    for (const CellEdge edge : {CellEdge::east, CellEdge::south})
      if (const Cell cell = grid_.cell_at(index); grid_.has_wall(cell, edge)) join(cell, edge, cell.layer, false);
  for (const Seam& seam : grid_.seams)
    for (const int layer : {seam.from.layer, seam.to_layer})
      join({seam.from.x, seam.from.y, layer}, seam.edge, layer, false);
  for (const Seam& seam : grid_.seams) join(seam.from, seam.edge, seam.to_layer, !grid_.has_wall(seam.from, seam.edge));
}

// The cell on one side of another, passable or not.
std::optional<Cell> Oracle::beyond(std::optional<Cell> cell, int dx, int dy) const {
  if (!cell || !grid_.contains(*cell)) return std::nullopt;
  const int layer = layers_beyond_.empty() ? cell->layer : layers_beyond_[grid_.index_of(*cell)][side_of(dx, dy)];
  return layer < 0 ? std::nullopt : std::optional(Cell{cell->x + dx, cell->y + dy, layer});
}

std::optional<Cell> Oracle::stepped(std::optional<Cell> cell, int dx, int dy) const {
  cell = beyond(cell, dx, dy);
  return cell && open(*cell) ? cell : std::nullopt;
}

// Each cell of the square must be the same from the left as from above.
bool Oracle::fits(Cell anchor, int size) const {
  std::array<std::optional<Cell>, 64> square{anchor};
  for (int part = 1; part < size * size; ++part) {
    square[part] = part % size > 0 ? stepped(square[part - 1], 1, 0) : stepped(square[part - size], 0, 1);
    if (!square[part] || (part >= size && square[part] != stepped(square[part - size], 0, 1))) return false;
  }
  return true;
}

// Whether something stops a walk, along one axis and then the other, to any cell within the distance.
bool Oracle::is_near_a_wall(Cell cell, double distance) const {
  const auto walked = [this](std::optional<Cell> from, int dx, int dy) {
    for (int left = std::abs(dx + dy); left > 0; --left) from = stepped(from, direction(0, dx), direction(0, dy));
    return from;
  };
  const auto reach = static_cast<int>(distance);
  for (int dy = -reach; dy <= reach; ++dy)
    for (int dx = -reach; dx <= reach; ++dx)
      if (dx * dx + dy * dy <= distance * distance &&
          !(walked(walked(cell, dx, 0), 0, dy) && walked(walked(cell, 0, dy), dx, 0)))
        return true;
  return false;
}

void Oracle::note_costs(const Profile& profile) {
  std::array<std::uint8_t, 256> table{};
  std::iota(table.begin(), table.end(), std::uint8_t{0});
  for (const KindCost& entry : profile.costs) table[entry.kind] = entry.cost;
  for (const Kind kind : grid_.kinds) costs_.push_back(table[kind]);
  std::vector<std::uint8_t> standing = costs_;
  for (std::size_t index = 0; profile.size > 1 && index < costs_.size(); ++index)
    if (!fits(grid_.cell_at(index), profile.size)) standing[index] = 0;
  costs_ = standing;
  for (std::size_t index = 0; profile.wall_distance >= 1 && index < costs_.size(); ++index)
    if (costs_[index] != 0 && is_near_a_wall(grid_.cell_at(index), profile.wall_distance))
      costs_[index] = static_cast<std::uint8_t>(std::min(255, costs_[index] + profile.wall_penalty));
}

std::array<std::optional<Cell>, 2> Oracle::ends_of_step(Cell from, int dx, int dy) const {
  if (!open(from)) return {};
  if (dx == 0 || dy == 0) return {stepped(from, dx, dy)};
  if (grid_.moves == Moves::four) return {};
  const std::optional<Cell> one = stepped(stepped(from, dx, 0), 0, dy);
  const std::optional<Cell> other = stepped(stepped(from, 0, dy), dx, 0);
  if (one == other) return {one};
  return grid_.moves == Moves::eight_cut ? std::array{one, other} : std::array<std::optional<Cell>, 2>{};
}

double Oracle::step_cost(Cell from, Cell to) const {
  return (from.x != to.x && from.y != to.y ? std::sqrt(2.0) : 1) * (cost_at(from) + cost_at(to)) / 2;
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
        if (dx != 0 || dy != 0)
          for (const std::optional<Cell>& end : ends_of_step(cell, dx, dy))
            if (end) offer(*end, cost + step_cost(cell, *end));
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
  const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  if (!open(from) || Cell{from.x + dx * steps, from.y + dy * steps, steps == 1 ? to.layer : from.layer} != to)
    return no_path;
  double total = 0;
  while (from != to) {
    const Cell next{from.x + dx, from.y + dy, to.layer};
    if (std::ranges::count(ends_of_step(from, dx, dy), next) == 0) return no_path;
    total += step_cost(std::exchange(from, next), next);
  }
  return total;
}

// Clips the line against each nearby cell, where the library walks along it. A step must lead to each cell that it
// touches from each touched one before that.
double Oracle::line_cost(Cell from, Cell to) const {
  if (!open(from)) return no_path;
  const std::int64_t across = std::abs(to.x - from.x);
  const std::int64_t down = std::abs(to.y - from.y);
  const std::int64_t whole = 2 * std::max<std::int64_t>(across, 1) * std::max<std::int64_t>(down, 1);
  // The parts of the line that lie within a column or row, of so many.
  const auto within = [whole](std::int64_t index, std::int64_t last) {
    return std::pair(index == 0 ? 0 : (2 * index - 1) * whole / (2 * last),
                     index == last ? whole : (2 * index + 1) * whole / (2 * last));
  };
  std::map<std::pair<int, int>, Cell> touched{{{0, 0}, from}};
  std::int64_t total = 0;
  for (int x = 0; x <= across; ++x) {
    const auto [enters, leaves] = within(x, across);
    for (auto y = static_cast<int>(enters * down / whole); y <= down && within(y, down).first <= leaves; ++y) {
      const std::int64_t inside = std::min(leaves, within(y, down).second) - std::max(enters, within(y, down).first);
      if (inside < 0) continue;
      for (const int dx : {0, 1}) {
        const auto before = touched.find({x - dx, y - 1 + dx});
        if (before == touched.end()) continue;
        const std::optional<Cell> cell =
            stepped(before->second, dx * direction(from.x, to.x), (1 - dx) * direction(from.y, to.y));
        if (!cell || touched.try_emplace({x, y}, *cell).first->second != *cell) return no_path;
      }
      total += inside * cost_at(touched.at({x, y}));
    }
  }
  if (touched.rbegin()->second != to) return no_path;
  return static_cast<double>(total) / static_cast<double>(whole) * std::hypot(across, down);
}

double Oracle::move_cost(Cell from, Cell to, LinkId link, std::uint64_t tag) const {
  if (link == LinkId::none)
    return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) == 1 ? walk_cost(from, to) : no_path;
  if (!open(from)) return no_path;
  for (auto [entry, end] = exits_.equal_range(grid_.index_of(from)); entry != end; ++entry) {
    const Exit& exit = entry->second;
    if (exit.to == to && exit.link == link && exit.tag == tag) return exit.cost;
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
    double leg = by_link ? move_cost(from, to, links[links_taken].link, links[links_taken].tag) : walk_cost(from, to);
    links_taken += by_link ? 1 : 0;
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
