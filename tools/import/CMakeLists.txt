find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(TinyGLTF REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(overland_import STATIC ${sources})
overland_configure(overland_import)
target_link_libraries(
  overland_import
  PUBLIC overland_engine
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB zstd::libzstd_shared pugixml::pugixml ${YAML_CPP_LIBRARIES}
          TinyGLTF::TinyGLTF)
