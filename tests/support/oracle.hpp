// The right answers, by plain Dijkstra over a flat grid. It shares no code with the library, not even the step rule.
#pragma once
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <overland/path.hpp>

#include "tests/support/grid.hpp"

namespace overland::test {

inline constexpr double no_path = std::numeric_limits<double>::infinity();

// One walker's view of a grid, which it copies.
class Oracle {
 public:
  explicit Oracle(Grid grid, ProfileId profile = ProfileId::standard, std::uint32_t barred_links = 0);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  // What the walker pays to stand there, or 0.
  [[nodiscard]] int cost_at(Cell cell) const { return grid_.contains(cell) ? costs_[grid_.index_of(cell)] : 0; }
  [[nodiscard]] bool open(Cell cell) const { return cost_at(cell) != 0; }

  // The least cost from the nearest of the sources to every cell, by `Grid::index_of`, or `no_path`.
  [[nodiscard]] std::vector<double> distances(std::span<const Cell> sources) const;
  [[nodiscard]] std::vector<double> distances(Cell source) const { return distances({&source, 1}); }
  [[nodiscard]] double distance(Cell start, Cell goal) const;

  // Where a step ends: nowhere if it is not allowed, and in two cells where it cuts a corner between two seams.
  [[nodiscard]] std::array<std::optional<Cell>, 2> ends_of_step(Cell from, int dx, int dy) const;
  // These three give `no_path` for what is not allowed.
  [[nodiscard]] double walk_cost(Cell from, Cell to) const;  // one step, or a row, column or diagonal of one layer
  [[nodiscard]] double line_cost(Cell from, Cell to) const;  // at any angle, and over any seams
  [[nodiscard]] double move_cost(Cell from, Cell to, LinkId link, std::uint64_t tag) const;  // one step, or that link

  // What is wrong with a path's points, links or cost; empty if nothing is. Its ends are the caller's to check.
  [[nodiscard]] std::string fault(std::span<const Cell> points, std::span<const LinkUse> links, double cost,
                                  bool smooth = false) const;
  [[nodiscard]] std::string fault(const Path& path, bool smooth = false) const {
    return fault(path.points(), path.links(), path.cost(), smooth);
  }
  // The same, and the path must run between these cells.
  [[nodiscard]] std::string fault(const Path& path, Cell start, Cell goal, bool smooth = false) const;

 private:
  struct Exit {
    Cell to;
    double cost = 0;
    LinkId link = LinkId::none;
    std::uint64_t tag = 0;
  };
  [[nodiscard]] std::vector<double> flood(std::span<const Cell> sources, const Cell* goal) const;

  [[nodiscard]] std::optional<Cell> beyond(std::optional<Cell> cell, int dx, int dy) const;
  [[nodiscard]] std::optional<Cell> stepped(std::optional<Cell> cell, int dx, int dy) const;
  [[nodiscard]] double step_cost(Cell from, Cell to) const;
  [[nodiscard]] bool fits(Cell anchor, int size) const;
  [[nodiscard]] bool is_near_a_wall(Cell cell, double distance) const;
  void note_edges();
  void note_costs(const Profile& profile);

  Grid grid_;
  std::vector<std::array<int, 4>> layers_beyond_;  // for each cell and side, or -1 at a wall; empty on a plain grid
  std::vector<std::uint8_t> costs_;
  std::multimap<std::size_t, Exit> exits_;
};

}  // namespace overland::test
