// What a batch of edits holds. Nothing in it has been checked.
#pragma once
#include <cstdint>
#include <variant>
#include <vector>

#include <overland/edits.hpp>

#include "chunks/grid/geometry.hpp"
#include "runtime/version/obstacles.hpp"

namespace overland::detail {

struct CellEdit {
  enum class Action : std::uint8_t { fill, stamp, add, remove, close_edge, open_edge, add_seam, remove_seam };

  Action action = Action::fill;
  Rect rect;
  Kind kind = 0;                   // of a fill
  std::vector<Kind> kinds{};       // of a stamp, or of added terrain
  CellEdge edge = CellEdge::east;  // of a wall
  Side side = east;                // of half a seam
  std::uint8_t layer = 0;          // that it leads to
};

struct SeamEdit {
  Seam seam;
  bool adds = true;
};

struct LinkSwitch {
  LinkId link = LinkId::none;
  bool enabled = true;
};

// A handle by itself is a removal.
using Edit = std::variant<CellEdit, SeamEdit, Obstacle, ObstacleId, Link, LinkSwitch, LinkId>;

}  // namespace overland::detail

struct overland::Edits::List {
  std::vector<detail::Edit> edits;
  bool incomplete = false;  // an edit was lost for want of memory, which the commit will report
};
