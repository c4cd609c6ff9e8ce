// The right answers, by plain Dijkstra over a flat grid. It shares no code with the library, not even the step rule.
#pragma once
#include <cstdint>
#include <limits>
#include <map>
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

  // These three give `no_path` for what is not allowed.
  [[nodiscard]] double step_cost(Cell from, int dx, int dy) const;
  [[nodiscard]] double walk_cost(Cell from, Cell to) const;  // along a row, column or diagonal
  [[nodiscard]] double line_cost(Cell from, Cell to) const;  // at any angle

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
  [[nodiscard]] double link_cost(Cell from, Cell to, const LinkUse& use) const;
  void add_wall_penalty(const Profile& profile);

  Grid grid_;
  std::vector<std::uint8_t> costs_;
  std::multimap<std::size_t, Exit> exits_;
};

}  // namespace overland::test
