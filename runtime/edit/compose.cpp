// Marking edits on a page, and working out its cells again.
#include "runtime/edit/compose.hpp"

#include <algorithm>
#include <iterator>

#include "chunks/pages/page_cells.hpp"
#include "runtime/version/outline.hpp"

namespace overland::detail {
namespace {

using Action = CellEdit::Action;

void mark_wall(const CellEdit& edit, std::size_t cell, TerrainPage& marks) {
  const std::uint8_t wall = edit.edge == CellEdge::east ? east_wall : south_wall;
  const int others = walls_at(marks, cell) & ~wall;
  set_walls(
      marks, cell,
      static_cast<std::uint8_t>(others | wall << touched_walls_shift | (edit.action == Action::close_edge ? wall : 0)));
}

// A mark is needed only to hide a baked half.
void unmark_seam(std::size_t cell, Side side, std::uint8_t own_layer, const TerrainPage& baked, TerrainPage& marks) {
  set_seam(marks, cell, side, seam_at(baked, cell, side) ? std::optional(own_layer) : std::nullopt);
}

void mark(const CellEdit& edit, const Rect& page, const TerrainPage& baked, TerrainPage& marks) {
  const auto own_layer = static_cast<std::uint8_t>(page.layer);
  const bool has_edges = baked.has_edges() || marks.has_edges();
  for_each_cell(overlap(page, edit.rect), [&](Point point) {
    const std::size_t cell = index_in_page(point);
    switch (edit.action) {
      case Action::close_edge:
      case Action::open_edge:
        return mark_wall(edit, cell, marks);
      case Action::add_seam:
        return set_seam(marks, cell, edit.side, edit.layer);
      case Action::remove_seam:
        if (seam_at(seam_at(marks, cell, edit.side) ? marks : baked, cell, edit.side) == edit.layer)
          unmark_seam(cell, edit.side, own_layer, baked, marks);
        return;
      case Action::remove:
        marks.present[cell] = false;
        marks.kinds[cell] = baked.present[cell] ? removal_mark : 0;
        if (!has_edges) return;
        set_walls(marks, cell, static_cast<std::uint8_t>(walls_at(baked, cell) << touched_walls_shift));
        for (const Side side : all_sides) unmark_seam(cell, side, own_layer, baked, marks);
        return;
      default:
        marks.present[cell] = true;
        marks.kinds[cell] = edit.action == Action::fill ? edit.kind : edit.kinds[index_in(edit.rect, point)];
    }
  });
}

// Returns the page's marks as they now are.
PagePtr mark_all(Draft& draft, const PageKey& key, const PageWork& work, const TerrainPage& baked) {
  Fetch fetch;
  PagePtr old = draft.fetch(marks_key(key), fetch);
  if (work.edits.empty()) return old;
  const auto fresh = std::make_shared<Page>(terrain_in(old));
  auto& marks = std::get<TerrainPage>(*fresh);
  for (const CellEdit* edit : work.edits) mark(*edit, rect_of(key), baked, marks);
  drop_blank_walls(marks);
  if (marks == terrain_in(old)) return old;
  old.reset();
  const bool blank = marks.present.none() && marks == terrain_in(nullptr);
  draft.put(marks_key(key), blank ? nullptr : fresh);
  return fresh;
}

void lay_marks(const Rect& rect, const TerrainPage& baked, const TerrainPage& marks, TerrainPage& page) {
  for_each_cell(rect, [&](Point point) {
    const std::size_t cell = index_in_page(point);
    const bool untouched = !marks.present[cell] && marks.kinds[cell] != removal_mark;
    const TerrainPage& source = untouched ? baked : marks;
    page.present[cell] = source.present[cell];
    page.kinds[cell] = source.present[cell] ? source.kinds[cell] : 0;
  });
}

// Only cells that are terrain have walls and seams.
void lay_edges(const Rect& rect, const TerrainPage& baked, const TerrainPage& marks, TerrainPage& page) {
  if (!baked.has_edges() && !marks.has_edges() && !page.has_edges()) return;
  for_each_cell(rect, [&](Point point) {
    const std::size_t cell = index_in_page(point);
    const int marked = walls_at(marks, cell);
    const int walls = ((walls_at(baked, cell) & ~(marked >> touched_walls_shift)) | marked) & (east_wall | south_wall);
    set_walls(page, cell, static_cast<std::uint8_t>(page.present[cell] ? walls : 0));
  });
  drop_blank_walls(page);

  page.seams.clear();
  const auto place = [](const SeamHalf& half) { return std::pair(half.cell, half.side); };
  std::ranges::set_union(marks.seams, baked.seams, std::back_inserter(page.seams), {}, place, place);
  std::erase_if(page.seams, [&](const SeamHalf& half) { return half.layer == rect.layer || !page.present[half.cell]; });
}

}  // namespace

PageOutcome compose(Draft& draft, const BasePages& baked, const PageKey& key, const PageWork& work) {
  Fetch fetch;
  const PagePtr baked_page = baked.fetch(key, fetch);
  const TerrainPage& beneath = terrain_in(baked_page);
  const PagePtr marks = mark_all(draft, key, work, beneath);
  if (!baked_page && !marks && !draft.fetch(key, fetch)) return {};
  const PagePtr old_page = draft.fetch(key, fetch);
  const TerrainPage& old = terrain_in(old_page);

  const auto fresh = std::make_shared<Page>(old);
  auto& page = std::get<TerrainPage>(*fresh);
  if (page.heights.empty()) page.heights = beneath.heights;
  lay_marks(work.stale, beneath, terrain_in(marks), page);
  lay_edges(work.stale, beneath, terrain_in(marks), page);
  draft.parts().obstacles.cover(key, work.stale, page);

  PageOutcome outcome;
  outcome.changed = differences(work.stale, old, page);
  if (outcome.changed.empty()) return outcome;
  if (page.present != old.present) {
    outcome.lost_cells = (old.present & ~page.present).any();
    outcome.extent = extent_of(key, page);
    outcome.as_baked = page.present == beneath.present;
  }
  draft.put(key, page.present.none() ? nullptr : fresh);
  return outcome;
}

}  // namespace overland::detail
