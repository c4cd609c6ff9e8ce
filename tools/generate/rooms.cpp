// Draws rooms, with doors along a spanning tree that can be computed anywhere without the rest.
#include "tools/generate/rooms.hpp"

#include <array>
#include <deque>

namespace overland::tools {
namespace {

enum Side : std::uint8_t { east = 1, south = 2 };

// Each block of nodes is spanned by a depth-first walk, and is itself a node of the level above, whose tree says which
// blocks get a passage between them. The side is prime, so that blocks do not line up with the chunks of a world.
class SpanningTree {
 public:
  SpanningTree(std::int32_t columns, std::int32_t rows, Dice dice) : columns_(columns), rows_(rows), dice_(dice) {}

  // Whether the tree joins a node to its neighbour on that side, which must exist.
  bool joins(std::int32_t x, std::int32_t y, Side side, int level = 0) {
    const Block& block = block_at(x / block_side, y / block_side, level);
    const std::int32_t inner_x = x % block_side;
    const std::int32_t inner_y = y % block_side;
    if ((side == east ? inner_x : inner_y) + 1 < block_side) return block.sides[inner_y * block_side + inner_x] & side;
    const Dice dice = dice_.fork(level).fork(side);
    const bool at_passage = side == east ? inner_y == dice.below(block.rows, block.x, block.y)
                                         : inner_x == dice.below(block.columns, block.x, block.y);
    return at_passage && joins(block.x, block.y, side, level + 1);
  }

 private:
  static constexpr std::int32_t block_side = 23;
  static constexpr std::int32_t block_nodes = block_side * block_side;

  struct Block {
    std::int32_t x, y;
    int level;
    std::int32_t columns, rows;
    std::array<std::uint8_t, block_nodes> sides{};
  };

  static std::int32_t extent(std::int32_t nodes, std::int32_t block, int level) {
    for (; level > 0; --level) nodes = (nodes + block_side - 1) / block_side;
    return std::min(block_side, nodes - block * block_side);
  }

  const Block& block_at(std::int32_t x, std::int32_t y, int level) {
    const auto wanted = [&](const Block& block) { return block.x == x && block.y == y && block.level == level; };
    if (latest_ != nullptr && wanted(*latest_)) return *latest_;
    if (const auto known = std::ranges::find_if(blocks_, wanted); known != blocks_.end()) return *(latest_ = &*known);
    blocks_.push_back({x, y, level, extent(columns_, x, level), extent(rows_, y, level)});
    walk(blocks_.back());
    return *(latest_ = &blocks_.back());
  }

  void walk(Block& block) const {
    const Dice dice = dice_.fork(block.level).fork(std::uint64_t{1} << 32 | dice_.at(block.x, block.y));
    std::array<bool, block_nodes> seen{};
    std::array<std::int32_t, block_nodes> trail{};
    trail[0] = dice.below(block.rows, 0, 1) * block_side + dice.below(block.columns, 0, 2);
    seen[trail[0]] = true;
    for (std::int32_t depth = 1, turn = 0; depth > 0; ++turn) {
      const std::int32_t node = trail[depth - 1];
      std::array<std::int32_t, 4> choices{};
      std::int32_t count = 0;
      const auto offer = [&](bool exists, std::int32_t next) {
        if (exists && !seen[next]) choices[count++] = next;
      };
      offer(node % block_side > 0, node - 1);
      offer(node % block_side + 1 < block.columns, node + 1);
      offer(node >= block_side, node - block_side);
      offer(node / block_side + 1 < block.rows, node + block_side);
      if (count == 0) {
        --depth;
        continue;
      }
      const std::int32_t next = choices[dice.below(count, turn, 0)];
      block.sides[std::min(node, next)] |= next == node + 1 || next == node - 1 ? east : south;
      seen[next] = true;
      trail[depth++] = next;
    }
  }

  std::int32_t columns_;
  std::int32_t rows_;
  Dice dice_;
  std::deque<Block> blocks_;
  const Block* latest_ = nullptr;
};

void paint_rooms(const RoomPlan& plan, Dice dice, const Canvas& canvas) {
  const std::int32_t pitch = plan.room + 1;
  const std::int32_t columns = std::max(1, (plan.width + 1) / pitch);
  const std::int32_t rows = std::max(1, (plan.height + 1) / pitch);
  SpanningTree tree(columns, rows, dice.fork(0));
  const Dice shutting = dice.fork(1);
  const Dice placing = dice.fork(2);
  const auto has_door = [&](std::int32_t column, std::int32_t row, Side side) {
    return !shutting.happens(plan.shut, column * 2 + (side == east), row) || tree.joins(column, row, side);
  };
  const auto door_offset = [&](std::int32_t wall, std::int32_t place_x, std::int32_t place_y) {
    return wall <= plan.door ? 0 : placing.below(wall - plan.door + 1, place_x, place_y);
  };

  canvas.fill(canvas.rect, 0);
  for (std::int32_t row = std::min(canvas.rect.y / pitch, rows - 1); row < rows && row * pitch < canvas.bottom();
       ++row) {
    for (std::int32_t column = std::min(canvas.rect.x / pitch, columns - 1);
         column < columns && column * pitch < canvas.right(); ++column) {
      Rect room{column * pitch, row * pitch, plan.room, plan.room};
      if (column == columns - 1) room.width = plan.width - room.x;
      if (row == rows - 1) room.height = plan.height - room.y;
      canvas.fill(room, 1);
      if (column + 1 < columns && has_door(column, row, east)) {
        canvas.fill({room.x + room.width, room.y + door_offset(room.height, column * 2 + 1, row), 1, plan.door}, 1);
      }
      if (row + 1 < rows && has_door(column, row, south)) {
        canvas.fill({room.x + door_offset(room.width, column * 2, row), room.y + room.height, plan.door, 1}, 1);
      }
    }
  }
}

}  // namespace

Painter rooms_painter(const RoomPlan& plan, Dice dice) {
  return [=](const Canvas& canvas) { paint_rooms(plan, dice, canvas); };
}

}  // namespace overland::tools
