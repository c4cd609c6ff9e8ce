// Reading the cells around a walker.
#include "runtime/version/cell_reader.hpp"

#include "chunks/terrain/line.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

void CellReader::turn_to(Sheet sheet, ChunkCoord chunk) {
  const PageKey key = chunks_key(sheet, parent_of(as_cluster(chunk)));
  Held& held = held_[(key.y & place_mask_) * held_side + (key.x & place_mask_)];
  if (held.key != key) {
    ground_ = nullptr;
    held = {};
    Fetch fetch;
    held = {key, version_->fetch(key, fetch)};
  }
  const Page& page = held.page ? *held.page : blank_page(PageType::chunks);
  ground_ = &std::get<ChunkPage>(page).chunks[index_in_parent(as_cluster(chunk))].ground;
  sheet_ = sheet;
  chunk_ = chunk;
}

std::optional<double> CellReader::walk_cost(Sheet sheet, Point from, Point to) {
  const Step step = step_towards(from, to);
  WalkCost total;
  std::uint32_t here = cost(sheet, from);
  for (Point at = from; here != blocked && at != to; at = moved(at, step)) {
    const std::uint32_t there = cost_after(sheet, at, step);
    total.add(step.diagonal(), here + there);
    here = there;
  }
  return here == blocked ? std::nullopt : std::optional(total.value());
}

std::optional<double> CellReader::link_cost(ProfileId profile, LinkId link, Cell from, Cell to) {
  const Link* found = find_link(*version_->links(), link);
  if (found == nullptr || !found->enabled) return std::nullopt;
  for (const Cell end : {from, to})
    if (!open(sheet_of(profile, end.layer), point_of(end))) return std::nullopt;
  return found->cost;
}

bool CellReader::sees(Sheet sheet, Point from, Point to, std::uint8_t dearest) {
  return walk_line(from, to, [&](Point point, std::int64_t parts) {
    const std::uint8_t paid = cost(sheet, point);
    return paid != blocked && (paid <= dearest || parts == 0);
  });
}

}  // namespace overland::detail
