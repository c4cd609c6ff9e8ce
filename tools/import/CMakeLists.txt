find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
# Recast installs no CMake file.
find_path(OVERLAND_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(OVERLAND_RECAST_LIBRARY Recast REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(overland_import STATIC ${sources})
overland_configure(overland_import)
target_include_directories(overland_import SYSTEM PRIVATE ${OVERLAND_RECAST_INCLUDE_DIR})
target_link_libraries(
  overland_import
  PUBLIC overland_engine
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB zstd::libzstd_shared pugixml::pugixml ${YAML_CPP_LIBRARIES}
          ${OVERLAND_RECAST_LIBRARY})
