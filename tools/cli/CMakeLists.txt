find_package(CLI11 REQUIRED)

# Everything but the entry, so that tests, fuzzers and the viewer can run commands.
overland_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(overland_commands STATIC EXCLUDE_FROM_ALL ${sources})
overland_configure(overland_commands)
target_link_libraries(overland_commands PUBLIC overland_import overland_generate overland_picture overland_engine
                                        PRIVATE CLI11::CLI11)
set_property(SOURCE program.cpp PROPERTY COMPILE_DEFINITIONS OVERLAND_RELEASE="${PROJECT_VERSION}")
set_property(SOURCE commands/view.cpp PROPERTY COMPILE_DEFINITIONS OVERLAND_VIEWER_FILE="overland-viewer${CMAKE_EXECUTABLE_SUFFIX}")
if(NOT MSVC)
  # The parser runs once, and is slow to optimize.
  set_property(SOURCE options/parser.cpp PROPERTY COMPILE_OPTIONS -O1)
endif()

add_executable(overland-cli main.cpp)
overland_configure(overland-cli)
target_link_libraries(overland-cli PRIVATE overland_commands)
set_target_properties(overland-cli PROPERTIES OUTPUT_NAME overland)
