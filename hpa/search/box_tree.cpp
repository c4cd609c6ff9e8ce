// A bounding-box tree, for asking how near a place is to any of many goals or links.
#include "hpa/search/box_tree.hpp"

namespace overland::detail {

void BoxTree::build() {
  if (boxes_.empty()) return;
  nodes_.resize(2 * boxes_.size() - 1);
  build({0, boxes_.size()}, boxes_.begin());
}

void BoxTree::project() {
  for (Box& box : boxes_) box = box.on_every_layer();
  build();
}

void BoxTree::build(Branch branch, std::vector<Box>::iterator begin) {
  const auto end = begin + static_cast<std::ptrdiff_t>(branch.leaves);
  Box all = *begin;
  for (auto box = begin + 1; box != end; ++box) {
    all = {std::min(all.left, box->left),     std::min(all.top, box->top),       std::max(all.right, box->right),
           std::max(all.bottom, box->bottom), std::min(all.lowest, box->lowest), std::max(all.highest, box->highest)};
  }
  nodes_[branch.node] = all;
  if (branch.leaves == 1) return;

  const auto middle = begin + static_cast<std::ptrdiff_t>(branch.first().leaves);
  const auto edge = all.right - all.left >= all.bottom - all.top ? &Box::left : &Box::top;
  // A total order, so that the boxes end up in the same places with every standard library.
  std::nth_element(begin, middle, end,
                   [edge](const Box& a, const Box& b) { return a.*edge != b.*edge ? a.*edge < b.*edge : a < b; });
  build(branch.first(), begin);
  build(branch.second(), middle);
}

}  // namespace overland::detail
