// Checks an OBJ file line by line, then has tinyobjloader parse and triangulate it. Unchecked, that library reads a
// malformed number as zero and drops a malformed face.
#include "tools/import/mesh/obj.hpp"

#include <tiny_obj_loader.h>

#include <cmath>
#include <sstream>

#include "tools/import/input_file.hpp"
#include "tools/import/limits.hpp"
#include "tools/import/words.hpp"

namespace overland::tools::mesh {
namespace {

// Copies out the vertices and faces. Kinds go as smoothing groups, which the library keeps for each triangle.
class Checker {
 public:
  explicit Checker(const Source& source) : text_(source.file), legend_(source.legend) {
    Place{source.file}.check_limit(text_.size(), limits::document_bytes, "bytes for a mesh");
    use_material({});
  }

  std::string geometry() && {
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
    const Place file{text_.place().file};
    if (triangles_ == 0) file.refuse("the mesh has no faces");
    if (highest_ > vertices_) {
      Place{file.file, highest_line_}.refuse("the face uses vertex " + std::to_string(highest_) +
                                             ", but there are only " + std::to_string(vertices_));
    }
    return std::move(vertex_lines_ += face_lines_);
  }

 private:
  void add(std::string_view statement) {
    statement = statement.substr(0, statement.find('#'));
    const std::string keyword = lower_case(take_word(statement));
    if (keyword == "v") add_vertex(statement);
    if (keyword == "f") add_face(statement);
    if (keyword == "usemtl") use_material(trimmed(statement));
    if (keyword == "surf") text_.place().refuse("curved surfaces cannot be imported; export the mesh as polygons");
  }

  void use_material(std::string_view name) {
    face_lines_ += "s " + std::to_string(legend_.find(name).value_or(legend_.rest().value_or(1))) + "\n";
  }

  void add_vertex(std::string_view words) {
    text_.place().check_limit(++vertices_, limits::mesh_triangles, "vertices");
    vertex_lines_ += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = take_word(words);
      const auto value = to_number(word);
      if (!value || std::abs(*value) > 1e12) {
        text_.place().refuse("a vertex needs three numbers within 1e12 of zero" +
                             (word.empty() ? "" : ", not " + in_quotes(word)));
      }
      (vertex_lines_ += ' ') += word;
    }
    vertex_lines_ += '\n';
  }

  void add_face(std::string_view words) {
    face_lines_ += 'f';
    std::int64_t corners = 0;
    for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
      text_.place().check_limit(++corners, limits::face_corners, "corners in a face");
      std::int64_t index = to_integer(word.substr(0, word.find('/'))).value_or(0);
      if (index < 0) index += vertices_ + 1;
      if (index < 1) text_.place().refuse("the face has " + in_quotes(word) + ", which is not the number of a vertex");
      if (index > highest_) {
        highest_ = index;
        highest_line_ = text_.place().line;
      }
      (face_lines_ += ' ') += std::to_string(index);
    }
    if (corners < 3) text_.place().refuse("a face needs at least three corners");
    text_.place().check_limit(triangles_ += corners - 2, limits::mesh_triangles, "triangles");
    face_lines_ += '\n';
  }

  TextFile text_;
  const Legend& legend_;
  std::string vertex_lines_;
  std::string face_lines_;
  std::int64_t vertices_ = 0;
  std::int64_t triangles_ = 0;
  std::int64_t highest_ = 0;
  std::int64_t highest_line_ = 0;
};

}  // namespace

Mesh read_obj(const Source& source) {
  std::istringstream geometry(Checker(source).geometry());
  tinyobj::attrib_t attributes;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warnings;
  std::string errors;
  if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &errors, &geometry, nullptr, /*triangulate=*/true,
                        /*default_vcols_fallback=*/false)) {
    Place{source.file}.refuse("bad OBJ: " + printable(errors));
  }
  Mesh mesh;
  for (std::size_t i = 0; i + 2 < attributes.vertices.size(); i += 3) {
    const tinyobj::real_t* at = &attributes.vertices[i];
    // Turning rather than swapping keeps the faces' winding.
    mesh.points.push_back(source.options.mesh.up == UpAxis::y ? Point{at[0], at[1], at[2]}
                                                              : Point{at[0], at[2], -at[1]});
  }
  for (const tinyobj::shape_t& shape : shapes) {
    for (std::size_t face = 0; face < shape.mesh.indices.size() / 3; ++face) {
      const tinyobj::index_t* corners = &shape.mesh.indices[3 * face];
      mesh.triangles.push_back({{corners[0].vertex_index, corners[1].vertex_index, corners[2].vertex_index},
                                static_cast<Kind>(shape.mesh.smoothing_group_ids[face])});
    }
  }
  if (mesh.triangles.empty()) Place{source.file}.refuse("the mesh has no faces with any area");
  return mesh;
}

}  // namespace overland::tools::mesh
