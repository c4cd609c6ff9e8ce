// Peels off each face with an edge that no other runs back along, until only closed surfaces are left.
#include "runtime/geometry/solids.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace overland::detail {
namespace {

// For each vertex, one that stands for all at its place.
std::vector<std::uint32_t> welded(const std::vector<Position>& vertices) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t index) {
    return std::tie(vertices[index].y, vertices[index].x, vertices[index].height);
  });
  std::vector<std::uint32_t> names(vertices.size());
  for (std::size_t at = 0; at < order.size(); ++at)
    names[order[at]] = at > 0 && vertices[order[at]] == vertices[order[at - 1]] ? names[order[at - 1]] : order[at];
  return names;
}

// The edges of all faces, by the vertices that they join.
class HalfEdges {
 public:
  struct Entry {
    std::uint32_t to = 0;
    std::uint32_t face = 0;
    std::uint32_t left = 0;  // in the first between two vertices: how many of them are not peeled
  };

  HalfEdges(const std::vector<Face>& faces, std::size_t vertices) : starts_(vertices + 2), entries_(3 * faces.size()) {
    for (const Face& face : faces)
      for (const std::uint32_t from : face) ++starts_[from + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t face = 0; face < faces.size(); ++face)
      for (int corner = 0; corner < 3; ++corner)
        entries_[starts_[faces[face][corner] + 1]++] = {faces[face][(corner + 1) % 3],
                                                        static_cast<std::uint32_t>(face)};
    for (std::size_t from = 0; from < vertices; ++from)
      std::ranges::sort(&entries_[0] + starts_[from], &entries_[0] + starts_[from + 1], {}, &Entry::to);
    for (const Face& face : faces)
      for (int corner = 0; corner < 3; ++corner) ++between(face[corner], face[(corner + 1) % 3]).first->left;
  }

  std::pair<Entry*, Entry*> between(std::uint32_t from, std::uint32_t to) {
    return std::equal_range(entries_.data() + starts_[from], entries_.data() + starts_[from + 1], Entry{to},
                            [](const Entry& one, const Entry& other) { return one.to < other.to; });
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<bool> faces_of_solids(const std::vector<Position>& vertices, const std::vector<Face>& unwelded) {
  const std::vector<std::uint32_t> names = welded(vertices);
  std::vector<Face> faces = unwelded;
  for (Face& face : faces)
    for (std::uint32_t& vertex : face) vertex = names[vertex];
  HalfEdges edges(faces, vertices.size());

  std::vector<bool> closed(faces.size(), true);
  std::vector<std::uint32_t> loose;
  const auto peel = [&](std::uint32_t face) {
    if (closed[face]) loose.push_back(face);
    closed[face] = false;
  };
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (int corner = 0; corner < 3; ++corner) {
      const auto [back, end] = edges.between(faces[face][(corner + 1) % 3], faces[face][corner]);
      if (back == end) peel(static_cast<std::uint32_t>(face));
    }
  }
  while (!loose.empty()) {
    const Face face = faces[loose.back()];
    loose.pop_back();
    for (int corner = 0; corner < 3; ++corner) {
      if (--edges.between(face[corner], face[(corner + 1) % 3]).first->left > 0) continue;
      for (auto [back, end] = edges.between(face[(corner + 1) % 3], face[corner]); back != end; ++back)
        peel(back->face);
    }
  }
  return closed;
}

}  // namespace overland::detail
