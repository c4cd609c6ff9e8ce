// Tiled's JSON files.
#include "tools/import/json.hpp"
#include "tools/import/tiled/element.hpp"

namespace overland::tools::tiled {
namespace {

class JsonElement final : public Element {
 public:
  // A chunk is compressed as its layer says.
  explicit JsonElement(const Json& value, std::string_view compression = {})
      : value_(value), compression_(compression) {}

  [[nodiscard]] std::string role() const override {
    return std::string(attribute("type").value_or(value_.find("orientation") != nullptr ? "map" : ""));
  }

  [[nodiscard]] std::optional<std::string_view> attribute(const char* name) const override {
    const Json* member = value_.find(name);
    return member != nullptr ? std::optional<std::string_view>(member->text()) : std::nullopt;
  }

  void each(Part part, const Visitor& visit) const override {
    const auto visit_all = [&](const Json* parent, const char* key, std::string_view compression = {}) {
      const Json* list = parent != nullptr ? parent->find(key) : nullptr;
      if (list == nullptr) return;
      if (list->type() == Json::Type::object) list->place().refuse("save this again with Tiled 1.2 or later");
      for (const Json& item : list->items()) visit(JsonElement(item, compression));
    };
    switch (part) {
      case Part::tileset:
        return visit_all(&value_, "tilesets");
      case Part::tile:
        visit_all(&value_, "tileproperties");  // Only old files have it.
        return visit_all(&value_, "tiles");
      case Part::layer:
        return visit_all(&value_, "layers");
      case Part::chunk:
        return visit_all(&value_, "chunks", attribute("compression").value_or(""));
      case Part::object:
        if (const Json* of_template = value_.find("object")) visit(JsonElement(*of_template));
        return visit_all(&value_, "objects");
      case Part::collision_shape:
        return visit_all(value_.find("objectgroup"), "objects");
    }
  }

  void each_property(const PropertyVisitor& visit) const override {
    const Json* properties = value_.find("properties");
    if (properties == nullptr) return;
    if (properties->type() == Json::Type::object) {
      for (const Json& member : properties->members()) visit(member.key(), member.text(), JsonElement(member));
      return;
    }
    for (const Json& item : properties->items()) {
      const JsonElement property(item);
      visit(item.at("name").text(), property.attribute("value").value_or(""), property);
    }
  }

  Shape shape(std::vector<Vec2>& corners) const override {
    if (attribute("ellipse") == "true") return Shape::ellipse;
    if (attribute("point") == "true" || attribute("polyline") || attribute("text")) return Shape::without_area;
    const Json* polygon = value_.find("polygon");
    if (polygon == nullptr) return Shape::unstated;
    for (const Json& corner : polygon->items()) {
      corners.push_back({corner.at("x").number(-1e15, 1e15), corner.at("y").number(-1e15, 1e15)});
    }
    return Shape::polygon;
  }

  void read_tiles(const TileSink& sink) const override {
    const Json& data = value_.at("data");
    if (data.type() != Json::Type::string) return sink(data.packed_items());
    unpack_tiles(data.text(), attribute("compression").value_or(compression_), *this, sink);
  }

  [[nodiscard]] Location place() const override { return value_.place(); }

 private:
  const Json& value_;
  std::string_view compression_;
};

}  // namespace

void visit_json(const std::filesystem::path& file, const Element::Visitor& visit) {
  const Json document = Json::read(file);
  visit(JsonElement(document));
}

}  // namespace overland::tools::tiled
