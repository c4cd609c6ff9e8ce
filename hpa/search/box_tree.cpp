// A bounding-box tree, for asking how near a place is to any of many goals.
#include "hpa/search/box_tree.hpp"

#include <numeric>

namespace overland::detail {
namespace {

constexpr std::size_t boxes_at_once = 256;

// A total order along the longer side, so that the boxes end up in the same places with every standard library.
auto order_within(const Box& all) {
  return [edge = all.right - all.left >= all.bottom - all.top ? &Box::left : &Box::top](const Box& a, const Box& b) {
    return a.*edge != b.*edge ? a.*edge < b.*edge : a < b;
  };
}

// As std::nth_element for the middle one, but it can pause.
Task<> halve(SearchContext& context, std::span<Box> boxes, Box all) {
  const auto precedes = order_within(all);
  const std::size_t middle = boxes.size() / 2;
  for (std::size_t first = 0, end = boxes.size(); first <= middle && middle < end;) {
    const Box pivot = boxes[first + scrambled(first + end) % (end - first)];
    std::size_t less = first;
    std::size_t greater = end;
    for (std::size_t at = first; at < greater;) {
      for (std::size_t left = boxes_at_once; left > 0 && at < greater; --left) {
        if (precedes(pivot, boxes[at])) {
          std::swap(boxes[at], boxes[--greater]);
        } else if (precedes(boxes[at++], pivot)) {
          std::swap(boxes[at - 1], boxes[less++]);
        }
      }
      co_await context.spend(boxes_at_once / 8);
    }
    if (middle < less) {
      end = less;
    } else {
      first = greater;
    }
  }
}

}  // namespace

void BoxTree::build() {
  nodes_.clear();
  if (!boxes_.empty()) build(boxes_);
}

void BoxTree::build(std::span<Box> boxes) {
  nodes_.push_back(std::accumulate(boxes.begin() + 1, boxes.end(), boxes.front(), box_around));
  if (boxes.size() == 1) return;
  std::nth_element(boxes.begin(), boxes.begin() + std::ssize(boxes) / 2, boxes.end(), order_within(nodes_.back()));
  build(boxes.first(boxes.size() / 2));
  build(boxes.subspan(boxes.size() / 2));
}

Task<> BoxTree::build_in_slices(SearchContext& context) {
  nodes_.clear();
  nodes_.reserve(2 * boxes_.size());
  if (!boxes_.empty()) co_await build_in_slices(context, boxes_);
}

Task<> BoxTree::build_in_slices(SearchContext& context, std::span<Box> boxes) {
  if (boxes.size() <= boxes_at_once) {
    build(boxes);
    co_await context.spend(2 * std::ssize(boxes));
    co_return;
  }
  Box all = boxes.front();
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    all = box_around(all, boxes[index]);
    if (index % boxes_at_once == 0) co_await context.spend(boxes_at_once / 16);
  }
  nodes_.push_back(all);
  co_await halve(context, boxes, all);
  co_await build_in_slices(context, boxes.first(boxes.size() / 2));
  co_await build_in_slices(context, boxes.subspan(boxes.size() / 2));
}

}  // namespace overland::detail
