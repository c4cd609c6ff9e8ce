// Pulls a path taut: straight lines at any angle, wherever they are clear and cost no more.
#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

#include <overland/path.hpp>

#include "hpa/search/query_context.hpp"

namespace overland::detail {

// Scratch for one thread.
class Smoother {
 public:
  // Changes only what follows point `first`, and leaves the ends of links in place.
  Task<> smooth(QueryContext& context, PathData& path, std::size_t first);

 private:
  struct Corner {
    Point point;
    double cost = 0;  // of the line that ends here
  };
  // Which sides of a corner keep their place while a cut moves along the others.
  enum class Cut : std::uint8_t { from_previous, to_next, across };

  // Smooths the walk in `corners_`, and gives what that saved.
  Task<double> pull(QueryContext& context);
  Task<> skip_corners(QueryContext& context);
  Task<> cut_corners(QueryContext& context, Cut cut);
  void cut_corner(QueryContext& context, Cut cut, Corner corner, Corner& next);
  // Infinite if the line is not clear.
  double line_cost(QueryContext& context, Point from, Point to) const;

  Sheet sheet_;
  CostRange range_;
  std::vector<Corner> corners_;
  std::vector<Corner> kept_;
  std::vector<Cell> points_;
};

}  // namespace overland::detail
