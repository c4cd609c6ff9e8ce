// Whether a path can still be walked. Stamps say which pages need reading at all.
#include <algorithm>
#include <optional>

#include <overland/snapshot.hpp>

#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "chunks/terrain/line.hpp"
#include "hpa/search/walk.hpp"
#include "runtime/version/access.hpp"
#include "runtime/version/version.hpp"

namespace overland {
namespace detail {
namespace {

// Beyond this, going along a segment is quicker than asking about each page around it.
constexpr std::int64_t few_pages = 64;

class PathCheck {
 public:
  PathCheck(const Version& version, const PathData& path)
      : version_(version), path_(path), from_later_version_(path.version > version.number()) {}

  [[nodiscard]] bool anything_changed() const {
    return from_later_version_ || version_.graph_changed_since(path_.profile, path_.version) ||
           (!path_.links.empty() && version_.links_changed_since(path_.version));
  }

  // A cell on a page that has not changed is taken to be as the path needs it.
  bool open(Point point, std::int32_t layer) {
    const PageKey key = chunks_key(sheet_of(path_.profile, layer), cluster_of(point, Level::page));
    if (key != key_) turn_to(key);
    return !changed_ || really_open(point);
  }

  [[nodiscard]] bool usable(const LinkUse& use) const {
    const Link* link = find_link(*version_.links(), use.link);
    return link != nullptr && link->enabled;
  }

  // The first cell after `from` that cannot be entered.
  std::optional<Cell> obstruction(Cell from, Cell to) {
    const Rect around{std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x) + 1,
                      std::abs(to.y - from.y) + 1, from.layer};
    if (untouched(around)) return std::nullopt;
    if (around.width == 1 || around.height == 1 || around.width == around.height) return first_bad_step(from, to);
    std::optional<Cell> hit;
    walk_line(point_of(from), point_of(to), [&](Point point, std::int64_t) {
      if (!open(point, from.layer)) hit = Cell{point.x, point.y, from.layer};
      return !hit;
    });
    return hit;
  }

 private:
  [[nodiscard]] bool changed(const PageKey& key) const {
    return from_later_version_ || version_.changed_since(key, path_.version);
  }

  [[nodiscard]] bool untouched(const Rect& rect) const {
    const ClusterRange pages = clusters_over(rect, Level::page);
    if (pages.size() > few_pages) return false;
    for (std::int64_t index = 0; index < pages.size(); ++index)
      if (changed(chunks_key(sheet_of(path_.profile, rect.layer), pages.at(index)))) return false;
    return true;
  }

  void turn_to(const PageKey& key) {
    key_ = key;
    changed_ = changed(key);
    page_.reset();
  }

  // For a cell of the current page.
  bool really_open(Point point) {
    if (!page_) {
      Fetch fetch;
      Result<PagePtr> page = guarded<Result<PagePtr>>([&] { return version_.fetch(key_, fetch); });
      if (!page || !*page) return false;
      page_ = *std::move(page);
    }
    const ClusterCoord chunk = as_cluster(chunk_of(point));
    return std::get<ChunkPage>(*page_).chunks[index_in_parent(chunk)].ground.open(spot_of(point));
  }

  bool corners_allow(Point one, Point other, std::int32_t layer) {
    const bool one_open = open(one, layer);
    bool known = changed_;
    const bool other_open = open(other, layer);
    known = known && changed_;
    if (one_open && other_open) return true;
    if (!allows_diagonal(version_.info().moves, one_open, other_open)) return false;
    // One corner may be cut, but the side that was taken to be open may be the one that never was.
    return known || (open(one_open ? one : other, layer) && really_open(one_open ? one : other));
  }

  std::optional<Cell> first_bad_step(Cell from, Cell to) {
    const Step step = step_towards(point_of(from), point_of(to));
    for (Point at = point_of(from); at != point_of(to);) {
      const Point next{at.x + step.dx, at.y + step.dy};
      if (!open(next, from.layer) || (step.diagonal() && !corners_allow({next.x, at.y}, {at.x, next.y}, from.layer)))
        return Cell{next.x, next.y, from.layer};
      at = next;
    }
    return std::nullopt;
  }

  const Version& version_;
  const PathData& path_;
  bool from_later_version_;
  PageKey key_;
  bool changed_ = false;
  PagePtr page_;
};

}  // namespace
}  // namespace detail

Validity Snapshot::still_valid(const Path& path, std::size_t from_point) const {
  using namespace detail;
  const PathData& data = Access::data(path);
  const std::vector<Cell>& points = data.points;
  if (points.empty()) return {.valid = false};
  if (from_point >= points.size()) return {};
  if (static_cast<std::size_t>(data.profile) >= info().profiles.size()) return {false, from_point, points[from_point]};

  PathCheck check(*version_, data);
  if (!check.anything_changed()) return {};
  if (!check.open(point_of(points[from_point]), points[from_point].layer))
    return {false, from_point, points[from_point]};
  auto link = std::ranges::lower_bound(data.links, from_point, {}, &LinkUse::point);
  for (std::size_t point = from_point; point + 1 < points.size(); ++point) {
    const Cell next = points[point + 1];
    if (link != data.links.end() && link->point == point) {
      if (!check.usable(*link++) || !check.open(point_of(next), next.layer)) return {false, point, next};
    } else if (const std::optional<Cell> cell = check.obstruction(points[point], next)) {
      return {false, point, *cell};
    }
  }
  return {};
}

}  // namespace overland
