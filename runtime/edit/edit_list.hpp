// What a batch of edits holds. Nothing in it has been checked.
#pragma once
#include <cstdint>
#include <variant>
#include <vector>

#include <functional>
#include <optional>
#include <overland/edits.hpp>

#include "chunks/grid/geometry.hpp"
#include "runtime/version/obstacles.hpp"

namespace overland::detail {

struct CellEdit {
  enum class Action : std::uint8_t { fill, stamp, add, remove, close_edge, open_edge, add_seam, remove_seam, lay };

  Action action = Action::fill;
  Rect rect;
  Kind kind = 0;                                // of a fill
  std::vector<Kind> kinds{};                    // of a stamp, or of added terrain
  CellEdge edge = CellEdge::east;               // of a wall
  Side side = east;                             // of half a seam
  std::uint8_t layer = 0;                       // that it leads to
  std::optional<std::vector<float>> heights{};  // of added terrain
  PagePtr page{};                               // whose cells, gaps and all, are laid over those of the rectangle
};

struct SeamEdit {
  Seam seam;
  bool adds = true;
};

struct LinkSwitch {
  LinkId link = LinkId::none;
  bool enabled = true;
};

struct ObstacleMove {
  ObstacleId obstacle = ObstacleId::none;
  SurfaceObstacle to;
};

class Transaction;
// An edit that is worked out during the commit, from the world as the batch has left it so far.
using DerivedEdit = std::function<void(Transaction&)>;

// A handle by itself is a removal.
using Edit = std::variant<CellEdit, SeamEdit, Obstacle, ObstacleId, Link, LinkSwitch, LinkId, SurfaceObstacle,
                          ObstacleMove, SurfaceLink, DerivedEdit>;

}  // namespace overland::detail

struct overland::Edits::List {
  std::vector<detail::Edit> edits;
  bool incomplete = false;  // an edit was lost for want of memory, which the commit will report
};

namespace overland::detail {
void append_derived(Edits& edits, const std::function<DerivedEdit()>& make);
}
