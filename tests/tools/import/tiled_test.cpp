// Tiled maps in both syntaxes.
#include "tests/tools/import/importing.hpp"

namespace overland::tools {
namespace {

// Tile 1 says nothing, tile 2 costs 5 and is of the class "mud", and tile 3 is blocked.
const std::string xml_tiles =
    R"(<tile id="1" type="mud"><properties><property name="Cost" value="5"/></properties></tile>
<tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>)";
const std::string json_tiles = R"("tiles": [{"id": 1, "type": "mud", "properties": [{"name": "cost", "value": 5}]},
{"id": 2, "objectgroup": {"objects": [{"width": 10, "height": 10}]}}])";

std::string tmx(const std::string& layers, const std::string& attributes = R"(width="3" height="2")") {
  return "<map " + attributes + " tilewidth=\"10\" tileheight=\"10\">\n<tileset firstgid=\"1\">" + xml_tiles +
         "</tileset>\n" + layers + "</map>\n";
}

std::string tmj(const std::string& layers, const std::string& members = R"("width": 3, "height": 2)") {
  return R"({"type": "map", "tilewidth": 10, "tileheight": 10, )" + members + R"(, "tilesets": [{"firstgid": 1, )" +
         json_tiles + "}],\n\"layers\": [" + layers + "]}\n";
}

std::string layer(const std::string& name, const std::string& ids) {
  return "<layer name=\"" + name + R"("><data encoding="csv">)" + ids + "</data></layer>\n";
}

std::string packed_layer(const std::string& compression, const std::string& data) {
  return R"(<layer><data encoding="base64" compression=")" + compression + "\">\n " + data + "\n</data></layer>";
}

// The last two have flip flags.
const std::string ids = "1,2,3,\n0,2147483650,4026531843";
const std::string expected = "1 5 0/0 5 0";
const std::pair<std::string, std::string> packed[]{{"", "AQAAAAIAAAADAAAAAAAAAAIAAIADAADw"},
                                                   {"zlib", "eJxjZGBgYAJiZgYIALIbgOwPAAQUAXw="},
                                                   {"gzip", "H4sIAAAAAAACA2NkYGBgAmJmBggAshuA7A8AZIcpnRgAAAA="},
                                                   {"zstd", "KLUv/QRYwQAAAQAAAAIAAAADAAAAAAAAAAIAAIADAADwqTpRZw=="}};

TEST_F(Importing, TiledReadsEveryEncodingInBothSyntaxes) {
  for (const auto& text : as_people_save(tmx(layer("a", ids)))) EXPECT_EQ(imported("a.tmx", text), expected);
  for (const auto& text : as_people_save(tmj(R"({"type": "tilelayer", "data": [)" + ids + "]}"))) {
    EXPECT_EQ(imported("a.json", text), expected);
  }
  EXPECT_EQ(imported("a.tmx", tmx(R"(<layer><data><tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/>
                                     <tile gid="2"/><tile gid="3"/></data></layer>)")),
            expected);
  EXPECT_EQ(imported("a.tmj", tmj(R"({"type": "tilelayer", "data": [1.0, "2", 3, 0, 2e0, 3]})")), expected);
  for (const auto& [method, data] : packed) {
    EXPECT_EQ(imported("a.tmx", tmx(packed_layer(method, data))), expected) << method;
    EXPECT_EQ(
        imported("a.tmj", tmj(R"({"type": "tilelayer", "compression": ")" + method + R"(", "data": ")" + data + "\"}")),
        expected);
    EXPECT_TRUE(refused(imported("a.tmx", tmx(packed_layer(method, data.substr(0, 20)))), "line 4")) << method;
    EXPECT_TRUE(
        refused(imported("a.tmx", tmx(packed_layer(method, data), R"(width="1" height="1")")), "more tiles than fit"));
  }
}

TEST_F(Importing, TiledFollowsExternalTilesetsOfEitherSyntax) {
  write("sets/a.tsx", "<tileset>" + xml_tiles + "</tileset>");
  write("sets/b.tsj", "{" + json_tiles + "}");
  const std::string map = R"(<map width="4" height="1"><tileset firstgid="1" source="sets/a.tsx"/>
<tileset firstgid="11" source="sets\b.tsj"/>)" +
                          layer("a", "2,11,12,13") + "</map>";
  EXPECT_EQ(imported("a.tmx", map), "5 1 5 0");
  EXPECT_TRUE(refused(imported("a.tmx", replaced(map, "b.tsj", "c.tsj")), "a.tmx: line 2: it refers to sets/c.tsj"));
  EXPECT_TRUE(refused(imported("a.tmx", replaced(map, "sets/a.tsx", "a.tmx")), "not a tileset"));
}

TEST_F(Importing, TiledLayersLieOverOneAnother) {
  const std::string map = tmx(layer("Walls", "0,0,0,0,0,1") + layer("ground", "3,3,2,1,1,1") + "<group name=\"top\">" +
                              layer("detail", "2,1,1,0,0,2") + "</group>");
  EXPECT_EQ(imported("a.tmx", map), "5 0 5/1 1 0");
  EXPECT_EQ(imported("a.tmx", map, {.tiled_layers = {"top"}}), "5 1 1/0 0 5");
  EXPECT_EQ(imported("a.tmx", map, {.blocking_layers = {"detail"}}), "0 0 0/1 1 0");
  EXPECT_EQ(imported("a.tmx", map, {.legend = {"mud=7", "3=9"}}), "7 9 7/1 1 0");
  EXPECT_EQ(imported("a.tmx", map, {.cost_property = "weight"}), "0 0 1/1 1 0");
  EXPECT_TRUE(refused(imported("a.tmx", map, {.tiled_layers = {"tpo"}}), "no layer \"tpo\""));
  EXPECT_EQ(imported("a.tmx", tmx(layer("Collision 2", "1,0,0,0,1,0"))), "0 1 1/1 0 1");
  EXPECT_EQ(text_of(import_terrain(OVERLAND_DATA "/crossing.tmx"), {4, 1, 8, 2}), "2 0 0 2 2 2 9 9/1 1 1 1 1 1 9 9");
}

TEST_F(Importing, TiledObjectsCoverTheCellsWhoseCentresTheyHold) {
  const auto with = [&](const std::string& object) {
    return imported("a.tmx",
                    tmx("<objectgroup name=\"collision\">" + object + "</objectgroup>", R"(width="4" height="3")"));
  };
  EXPECT_EQ(with(R"(<object x="12" y="0" width="99" height="14"/>)"), "1 0 0 0/1 1 1 1/1 1 1 1");
  EXPECT_EQ(with(R"(<object x="10" y="0" width="20" height="10" rotation="90"/>)"), "0 1 1 1/0 1 1 1/1 1 1 1");
  EXPECT_EQ(with(R"(<object width="40" height="30"><ellipse/></object>)"), "1 0 0 1/0 0 0 0/1 0 0 1");
  EXPECT_EQ(with(R"(<object><polygon points="0,0 32,0 0,32"/></object>)"), "0 0 0 1/0 0 1 1/0 1 1 1");
  EXPECT_EQ(with(R"(<object gid="1" x="0" y="20" width="10" height="10"/>)"), "1 1 1 1/0 1 1 1/1 1 1 1");
  write("crate.tx", R"(<template><object width="20" height="10"/></template>)");
  EXPECT_EQ(with(R"(<object template="crate.tx" x="20" y="20"/>)"), "1 1 1 1/1 1 1 1/1 1 0 0");
  EXPECT_EQ(imported("a.tmj", tmj(R"({"type": "objectgroup", "objects": [{"x": 0, "y": 0, "width": 30, "height": 20},
      {"properties": [{"name": "cost", "value": 4}], "polygon": [{"x":0,"y":0}, {"x":22,"y":0}, {"x":0,"y":22}]}]})")),
            "4 4 1/4 1 1");
}

TEST_F(Importing, InfiniteTiledMapsAreSparse) {
  const std::string xml = tmx(R"(<layer><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,2</chunk>
    <chunk x="0" y="-1" width="2" height="1">3,1</chunk><chunk x="900000" y="5" width="1" height="1">2</chunk>
    </data></layer>)",
                              R"(infinite="1")");
  const std::string json =
      tmj(R"({"type": "tilelayer", "chunks": [{"x":-2, "y":-1, "width":4, "height":1, "data":[1,2,3,1]},
    {"x":900000, "y":5, "width":1, "height":1, "data":[2]}]})",
          R"("infinite": true)");
  for (const auto& file : {write("a.tmx", xml), write("a.tmj", json)}) {
    const Terrain terrain = import_terrain(file);
    EXPECT_EQ(terrain.areas, (std::vector<Rect>{{-2, -1, 4, 1}, {900000, 5, 1, 1}}));
    EXPECT_EQ(text_of(terrain, terrain.areas[0]) + "|" + text_of(terrain, terrain.areas[1]), "1 5 0 1|5");
  }
}

TEST_F(Importing, BadTiledMapsAreRefusedByLineAndCause) {
  const std::string good = tmx(layer("a", ids));
  EXPECT_TRUE(refused(imported("a.tmx", tmx("", R"(orientation="hexagonal")")), "the map is hexagonal"));
  EXPECT_TRUE(refused(imported("a.tmx", tmx("")), "no tile layer"));
  EXPECT_TRUE(refused(imported("a.tmx", tmx(layer("a", "1,2"))), "line 4: the layer has 2 tiles"));
  EXPECT_TRUE(refused(imported("a.tmx", replaced(good, "\"5\"", "\"1.5\"")), "line 2: the property \"Cost\""));
  EXPECT_TRUE(refused(imported("a.tmx", good.substr(0, good.size() - 4)), "bad XML"));
  EXPECT_TRUE(refused(imported("a.tmx", tmx(layer("a", "1"), R"(width="99999" height="99999")")), "over the limit"));
  EXPECT_TRUE(refused(imported("a.tmj", tmj(R"({"type": "tilelayer", "data": [1, -2]})")), "line 3"));
  EXPECT_TRUE(refused(imported("a.json", R"({"profiles": []})"), "not a Tiled map"));
  std::string groups;
  for (const char* tag : {"<group>", "</group>"}) {
    for (int i = 0; i < 50000; ++i) groups += tag;
  }
  EXPECT_TRUE(refused(imported("a.tmx", tmx(groups)), "levels of groups"));
}

}  // namespace
}  // namespace overland::tools
