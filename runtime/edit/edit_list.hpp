// What a batch of edits holds. Nothing in it has been checked.
#pragma once
#include <cstdint>
#include <variant>
#include <vector>

#include <overland/edits.hpp>

#include "runtime/version/obstacles.hpp"

namespace overland::detail {

struct CellEdit {
  enum class Action : std::uint8_t { fill, stamp, add, remove };

  Action action = Action::fill;
  Rect rect;
  Kind kind = 0;              // of a fill
  std::vector<Kind> kinds{};  // of a stamp, or of added terrain
};

struct LinkSwitch {
  LinkId link = LinkId::none;
  bool enabled = true;
};

// A handle by itself is a removal.
using Edit = std::variant<CellEdit, Obstacle, ObstacleId, Link, LinkSwitch, LinkId>;

}  // namespace overland::detail

struct overland::Edits::List {
  std::vector<detail::Edit> edits;
  bool incomplete = false;  // an edit was lost for want of memory, which the commit will report
};
