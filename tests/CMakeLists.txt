find_package(GTest REQUIRED)
include(GoogleTest)

# Each folder with a build file is a suite, but for `support`, which the suites share.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CMakeLists.txt)
list(FILTER suites INCLUDE REGEX "^(support|chunks|hpa|runtime|tools)/")
if(NOT OVERLAND_BUILD_TOOLS)
  list(FILTER suites EXCLUDE REGEX "^tools/")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
