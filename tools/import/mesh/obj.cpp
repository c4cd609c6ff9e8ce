// Reads the vertices, faces and material names of an OBJ file. tinyobjloader 2.0.0-rc10 is not used because it reads a
// malformed number as zero, and cuts a concave face differently, and wrongly, depending on where the face lies.
#include "tools/import/mesh/obj.hpp"

#include <algorithm>
#include <cmath>

#include "tools/import/input_file.hpp"
#include "tools/import/limits.hpp"
#include "tools/import/mesh/polygon.hpp"
#include "tools/import/words.hpp"

namespace overland::tools::mesh {
namespace {

class ObjReader {
 public:
  explicit ObjReader(const Source& source) : source_(source), text_(source.file) {
    Location{source.file}.check_limit(text_.size(), limits::document_bytes, "bytes for a mesh");
    use_material({});
  }

  Mesh read() && {
    std::string statement;
    while (const auto line = text_.next_filled_line()) {
      statement += *line;
      if (statement.ends_with('\\') && !statement.starts_with('#')) {
        statement.back() = ' ';
        continue;
      }
      add(statement);
      statement.clear();
    }
    add(statement);
    triangulate();
    return std::move(mesh_);
  }

 private:
  struct Face {
    std::int32_t line;
    std::int32_t corners;
    Kind kind;
  };

  void add(std::string_view statement) {
    statement = statement.substr(0, statement.find('#'));
    const std::string keyword = lower_case(take_word(statement));
    if (keyword == "v") add_vertex(statement);
    if (keyword == "f") add_face(statement);
    if (keyword == "usemtl") use_material(trimmed(statement));
    if (keyword == "surf") text_.place().refuse("curved surfaces cannot be imported; export the mesh as polygons");
  }

  void use_material(std::string_view name) { kind_ = source_.legend.kind_of_material(name); }

  void add_vertex(std::string_view words) {
    text_.place().check_limit(std::ssize(mesh_.points) + 1, limits::mesh_triangles, "vertices");
    Point point{};
    for (double& coordinate : point) {
      const std::string_view word = take_word(words);
      const auto value = to_number(word);
      if (!value || std::abs(*value) > 1e12) {
        text_.place().refuse("a vertex needs three numbers within 1e12 of zero" +
                             (word.empty() ? "" : ", not " + in_quotes(word)));
      }
      coordinate = *value;
    }
    mesh_.points.push_back(point);
  }

  void add_face(std::string_view words) {
    Face face{static_cast<std::int32_t>(text_.place().line), 0, kind_};
    for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
      text_.place().check_limit(++face.corners, limits::face_corners, "corners in a face");
      std::int64_t number = to_integer(word.substr(0, word.find('/'))).value_or(0);
      if (number < 0) number += std::ssize(mesh_.points) + 1;
      if (number < 1 || number > limits::mesh_triangles) {
        text_.place().refuse("the face has " + in_quotes(word) + ", which is not the number of a vertex");
      }
      corners_.push_back(static_cast<std::int32_t>(number - 1));
    }
    if (face.corners < 3) text_.place().refuse("a face needs at least three corners");
    faces_.push_back(face);
    text_.place().check_limit(std::ssize(corners_) - 2 * std::ssize(faces_), limits::mesh_triangles, "triangles");
  }

  // Last, since a face may come before its vertices.
  void triangulate() {
    if (faces_.empty()) Location{source_.file}.refuse("the mesh has no faces");
    const std::int32_t* next = corners_.data();
    std::int64_t work = 0;
    for (const Face& face : faces_) {
      const Location place{source_.file, face.line};
      const std::span<const std::int32_t> corners(next, face.corners);
      next += face.corners;
      if (const std::int32_t highest = std::ranges::max(corners); highest >= std::ssize(mesh_.points)) {
        place.refuse("the face uses vertex " + std::to_string(highest + 1) + ", but there are only " +
                     std::to_string(mesh_.points.size()));
      }
      work += add_polygon(mesh_, corners, face.kind);
      place.check_limit(work, limits::mesh_work, "tests to cut faces into triangles; export the mesh as triangles");
    }
  }

  const Source& source_;
  TextFile text_;
  Kind kind_ = 1;
  std::vector<Face> faces_;
  std::vector<std::int32_t> corners_;
  Mesh mesh_;
};

}  // namespace

Mesh read_obj(const Source& source) { return ObjReader(source).read(); }

}  // namespace overland::tools::mesh
