# The viewer. It is left out where its packages are missing, so that a server build needs no graphics.
option(OVERLAND_BUILD_VIEWER "Build the viewer, if SDL2, Dear ImGui and OpenGL are installed" ON)
if(NOT OVERLAND_BUILD_VIEWER)
  return()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(OVERLAND_GRAPHICS QUIET IMPORTED_TARGET imgui sdl2 gl)
endif()
if(NOT TARGET PkgConfig::OVERLAND_GRAPHICS)
  message(STATUS "The viewer is left out: it needs SDL2, Dear ImGui and OpenGL")
  return()
endif()

overland_sources(sources)
add_executable(overland-viewer ${sources})
overland_configure(overland-viewer)
target_link_libraries(overland-viewer PRIVATE overland_commands overland_picture overland_engine
                                              PkgConfig::OVERLAND_GRAPHICS Threads::Threads ${CMAKE_DL_LIBS})
