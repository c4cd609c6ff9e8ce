// What the commits since some version have done to a way across the world.
#pragma once
#include <cstdint>
#include <optional>

#include <overland/path.hpp>

#include "runtime/agents/cell_reader.hpp"

namespace overland::detail::agents {

// Tells where pages were replaced, and reads none.
class Changes {
 public:
  Changes(const Version& now, std::uint64_t since) : now_(&now), since_(since) {}

  // Whether a cell on or next to the line between two cells may cost something else now.
  bool near_line(Sheet sheet, Point from, Point to);

 private:
  bool in(Sheet sheet, const Rect& rect);

  const Version* now_;
  std::uint64_t since_;
  std::optional<PageKey> last_unchanged_;
};

// The cost of taking a link between two cells; nothing if it is gone or off, or either cell is blocked.
std::optional<double> link_cost(CellReader& cells, ProfileId profile, LinkId link, Cell from, Cell to);

// Whether an answer from an earlier version is still a path to the goal, of the cost that it states.
bool still_holds(const VersionPtr& version, const Path& path);

}  // namespace overland::detail::agents
