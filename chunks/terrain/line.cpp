// Whether a line is clear, by the runs of cells that it touches in each row.
#include "chunks/terrain/line.hpp"

namespace overland::detail {
namespace {

enum class Runs : std::uint8_t { open, blocked, irregular };

// For a line that is no steeper than a diagonal, once the axes are swapped if `Transposed`. It stops at the first run
// that is not plainly open, going from the line's start.
template <bool Transposed, bool HasEdges>
[[gnu::flatten]] Runs check_runs(const Grounds& grounds, std::int32_t layer, Point from, Point to) {
  // Mirrored, every line goes to the right.
  const std::int32_t flip = to.x < from.x ? -1 : 0;
  from.x ^= flip;
  to.x ^= flip;
  ChunkCoord held = chunk_of({from.x ^ flip, from.y});
  const auto read = [&] {
    return &grounds.view.chunk(sheet_of(grounds.profile, layer), Transposed ? ChunkCoord{held.y, held.x} : held).ground;
  };
  const Ground* ground = read();
  const auto check = [&](std::int32_t y, std::int32_t first, std::int32_t last) {
    if (flip != 0) first = ~std::exchange(last, ~first);
    Runs found = Runs::open;
    for (std::int32_t x = first & ~chunk_last; x <= last; x += chunk_side) {
      if (chunk_of({x, y}) != held) {
        held = chunk_of({x, y});
        ground = read();
      }
      const std::uint32_t shut = ~(Transposed ? ground->columns : ground->rows)[y & chunk_last];
      const std::uint32_t odd =
          !HasEdges || ground->irregular.empty() ? 0 : ground->irregular[Transposed ? 1 : 0][y & chunk_last];
      if ((shut | odd) == 0) continue;
      const std::uint32_t touched = bits_between(first - x, last - x);
      if ((touched & odd) != 0) return Runs::irregular;
      if ((touched & shut) != 0) found = Runs::blocked;
    }
    return found;
  };

  const std::int64_t across = std::int64_t{to.x} - from.x;
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  if (down == 0) return check(from.y, from.x, to.x);
  // The line leaves each row in the cell `last`, `rest` parts of `2 * down` from its left edge.
  const int dy = sign(std::int64_t{to.y} - from.y);
  const std::int64_t whole_stride = across / down;
  const std::int64_t rest_stride = across % down * 2;
  std::int32_t first = from.x;
  std::int64_t last = from.x + (across + down) / (2 * down);
  std::int64_t rest = (across + down) % (2 * down);
  const auto next_row = [&] {
    first = static_cast<std::int32_t>(rest == 0 ? last - 1 : last);
    rest += rest_stride;
    const bool carry = rest >= 2 * down;
    last += whole_stride + (carry ? 1 : 0);
    rest -= carry ? 2 * down : 0;
  };
  for (std::int32_t y = from.y; y != to.y;) {
    if (const Runs run = check(y, first, static_cast<std::int32_t>(last)); run != Runs::open) return run;
    next_row();
    const std::int32_t rows = std::min(dy > 0 ? chunk_last - (y & chunk_last) : y & chunk_last, dy * (to.y - y) - 1);
    y += dy;
    // The rows that follow are quicker while they keep to one chunk.
    const std::int32_t left = first & ~chunk_last;
    if (rows == 0 || last - left > chunk_last || held.x != (first ^ flip) >> chunk_shift ||
        (HasEdges && !ground->irregular.empty()))
      continue;
    const std::int32_t end = y + dy * rows;
    if (ground->all_open) {
      const std::int64_t leaps =
          std::min<std::int64_t>(rows - 1, ((left + chunk_side - last) * 2 * down - rest - 1) / (2 * across));
      const std::int64_t parts = rest + leaps * 2 * across;
      last += parts / (2 * down);
      rest = parts % (2 * down);
      y += dy * static_cast<std::int32_t>(leaps + 1);
      next_row();
      continue;
    }
    const BitGrid& open = Transposed ? ground->columns : ground->rows;
    std::uint32_t shut = 0;
    for (; y != end && last - left <= chunk_last; y += dy) {
      const std::uint32_t run = (std::uint32_t{2} << (last - first)) - 1;
      shut |= ~open[y & chunk_last] & run << (flip != 0 ? ~last & chunk_last : first & chunk_last);
      next_row();
    }
    if (shut != 0) return Runs::blocked;
  }
  return check(to.y, first, to.x);
}

template <bool HasEdges>
Runs check_line(const Grounds& grounds, Cell from, Point to) {
  return std::abs(std::int64_t{to.x} - from.x) >= std::abs(std::int64_t{to.y} - from.y)
             ? check_runs<false, HasEdges>(grounds, from.layer, point_of(from), to)
             : check_runs<true, HasEdges>(grounds, from.layer, {from.y, from.x}, {to.y, to.x});
}

}  // namespace

std::int32_t layer_after_line(const Grounds& grounds, Cell from, Point to) {
  const Runs runs =
      grounds.view.features().edges() ? check_line<true>(grounds, from, to) : check_line<false>(grounds, from, to);
  if (runs != Runs::irregular) return runs == Runs::open ? from.layer : no_layer;
  const LineTrace trace = trace_line(grounds, from, to);
  return trace.clear ? trace.last.layer : no_layer;
}

}  // namespace overland::detail
