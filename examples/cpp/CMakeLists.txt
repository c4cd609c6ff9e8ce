cmake_minimum_required(VERSION 3.21)
project(overland_cpp_examples LANGUAGES CXX)

if(NOT TARGET overland::overland)
  find_package(overland 1 REQUIRED)
endif()

foreach(example IN ITEMS detour walk endless)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE overland::overland)
endforeach()

if(TARGET overland::geometry)
  add_executable(town town.cpp)
  target_link_libraries(town PRIVATE overland::geometry)
endif()
