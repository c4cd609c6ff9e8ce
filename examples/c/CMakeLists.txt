cmake_minimum_required(VERSION 3.21)
project(overland_c_example LANGUAGES C)

if(NOT TARGET overland::c)
  find_package(overland 1 REQUIRED COMPONENTS c)
endif()

add_executable(detour_c detour.c)
target_link_libraries(detour_c PRIVATE overland::c)
