// Tiled's XML files, through pugixml.
#include <algorithm>
#include <pugixml.hpp>

#include "tools/import/input_file.hpp"
#include "tools/import/limits.hpp"
#include "tools/import/tiled/element.hpp"
#include "tools/import/words.hpp"

namespace overland::tools::tiled {
namespace {

struct XmlFile {
  const std::filesystem::path& path;
  std::string text;

  [[nodiscard]] Location place_at(std::ptrdiff_t offset) const {
    return {path,
            1 + std::count(text.begin(), text.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text)), '\n')};
  }
};

// Calls `visit` for each word between commas or spaces.
template <class Visit>
void each_value(std::string_view text, Visit&& visit) {
  const auto separates = [](char letter) { return letter == ',' || is_space(letter); };
  for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), separates)) != text.end();) {
    const auto end = std::find_if(at, text.end(), separates);
    visit(std::string_view(at, end));
    at = end;
  }
}

// At least as many as the nodes and attributes that pugixml will allocate.
std::int64_t count_marks(std::string_view text) {
  std::int64_t marks = 0;
  bool after_tag = false;
  for (const char letter : text) {
    if (is_space(letter)) continue;
    marks += letter == '<' || letter == '=' || after_tag;
    after_tag = letter == '>';
  }
  return marks;
}

class XmlElement final : public Element {
 public:
  XmlElement(const XmlFile& file, pugi::xml_node node) : file_(file), node_(node) {}

  [[nodiscard]] std::string role() const override { return is("layer") ? "tilelayer" : node_.name(); }

  [[nodiscard]] std::optional<std::string_view> attribute(const char* name) const override {
    const pugi::xml_attribute found = node_.attribute(name);
    return found ? std::optional<std::string_view>(found.value()) : std::nullopt;
  }

  void each(Part part, const Visitor& visit) const override {
    const auto visit_all = [&](pugi::xml_node parent, const char* name) {
      for (const pugi::xml_node child : parent.children(name)) visit(XmlElement(file_, child));
    };
    switch (part) {
      case Part::tileset:
        return visit_all(node_, "tileset");
      case Part::tile:
        return visit_all(node_, "tile");
      case Part::chunk:
        return visit_all(node_.child("data"), "chunk");
      case Part::object:
        return visit_all(node_, "object");
      case Part::collision_shape:
        return visit_all(node_.child("objectgroup"), "object");
      case Part::layer:
        for (const pugi::xml_node child : node_.children()) {
          const XmlElement layer(file_, child);
          if (layer.is("layer") || layer.is("objectgroup") || layer.is("group")) visit(layer);
        }
    }
  }

  void each_property(const PropertyVisitor& visit) const override {
    for (const pugi::xml_node child : node_.child("properties").children("property")) {
      const XmlElement property(file_, child);
      visit(property.attribute("name").value_or(""), property.attribute("value").value_or(child.child_value()),
            property);
    }
  }

  Shape shape(std::vector<Vec2>& corners) const override {
    if (node_.child("ellipse")) return Shape::ellipse;
    if (node_.child("point") || node_.child("polyline") || node_.child("text")) return Shape::without_area;
    if (!node_.child("polygon")) return Shape::unstated;
    std::optional<double> x;
    each_value(node_.child("polygon").attribute("points").value(), [&](std::string_view word) {
      const auto value = to_number(word);
      if (!value || std::abs(*value) > 1e15) place().refuse("a polygon has " + in_quotes(word) + " for a number");
      if (x) corners.push_back({*x, *value});
      x = x ? std::nullopt : value;
      check_limit(std::ssize(corners), limits::document_nodes, "corners");
    });
    if (x) place().refuse("a polygon's last corner has no y");
    return Shape::polygon;
  }

  void read_tiles(const TileSink& sink) const override {
    const pugi::xml_node data = is("chunk") ? node_.parent() : node_.child("data");
    if (!data) place().refuse("the layer has no data");
    const pugi::xml_node content = is("chunk") ? node_ : data;
    const std::string encoding = lower_case(data.attribute("encoding").value());
    if (encoding == "base64") {
      return unpack_tiles(content.child_value(), data.attribute("compression").value(), *this, sink);
    }
    std::vector<std::uint32_t> tiles;
    const auto add = [&](std::string_view word) {
      const auto id = to_integer(word);
      if (!id || *id < 0 || *id > 0xffffffff) place().refuse("the layer has " + in_quotes(word) + " for a tile's id");
      tiles.push_back(static_cast<std::uint32_t>(*id));
      if (tiles.size() < 4096) return;
      sink(tiles);
      tiles.clear();
    };
    if (encoding == "csv") {
      each_value(content.child_value(), add);
    } else if (encoding.empty()) {
      for (const pugi::xml_node tile : content.children("tile")) add(tile.attribute("gid").as_string("0"));
    } else {
      place().refuse("the encoding " + in_quotes(encoding) + " is not csv or base64");
    }
    sink(tiles);
  }

  [[nodiscard]] Location place() const override { return file_.place_at(node_.offset_debug()); }

 private:
  [[nodiscard]] bool is(std::string_view name) const { return node_.name() == name; }

  const XmlFile& file_;
  pugi::xml_node node_;
};

}  // namespace

void visit_xml(const std::filesystem::path& file, const Element::Visitor& visit) {
  const XmlFile xml{file, TextFile(file).rest(limits::document_bytes)};
  Location{file}.check_limit(count_marks(xml.text), limits::xml_marks, "XML tags, attributes and texts");
  // pugixml expands no entities but the standard five, and opens no other file.
  pugi::xml_document document;
  const auto parsed = document.load_buffer(xml.text.data(), xml.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) xml.place_at(parsed.offset).refuse(std::string("bad XML: ") + parsed.description());
  visit(XmlElement(xml, document.document_element()));
}

}  // namespace overland::tools::tiled
