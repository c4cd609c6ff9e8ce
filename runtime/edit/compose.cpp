// Marking edits on a page, and working out its cells again.
#include "runtime/edit/compose.hpp"

#include <algorithm>

#include "chunks/pages/page_cells.hpp"
#include "runtime/version/outline.hpp"

namespace overland::detail {
namespace {

void mark(const CellEdit& edit, const Rect& page, const TerrainPage& baked, TerrainPage& marks) {
  const bool removes = edit.action == CellEdit::Action::remove;
  for_each_cell(overlap(page, edit.rect), [&](Point point) {
    const std::size_t cell = index_in_page(point);
    marks.present[cell] = !removes;
    if (removes) {
      marks.kinds[cell] = baked.present[cell] ? removal_mark : 0;
    } else {
      marks.kinds[cell] = edit.action == CellEdit::Action::fill ? edit.kind : edit.kinds[index_in(edit.rect, point)];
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
