# The bindings in their own runtimes, where those are installed. They open a world that the overland command bakes.
if(NOT OVERLAND_BUILD_TOOLS OR OVERLAND_SANITIZE)
  return()
endif()

set(world ${CMAKE_CURRENT_BINARY_DIR}/continent.world)
add_test(NAME Bindings.BakeAWorld COMMAND overland-cli generate continent --size 1024x1024 -o ${world})
set_tests_properties(Bindings.BakeAWorld PROPERTIES FIXTURES_SETUP bindings_world)

function(overland_binding_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(environment LD_LIBRARY_PATH=$<TARGET_FILE_DIR:overland_c> LUA_PATH=${PROJECT_BINARY_DIR}/lua/?.lua
                  DEMO=${PROJECT_SOURCE_DIR}/examples/love-demo)
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED bindings_world ENVIRONMENT "${environment}" TIMEOUT 300)
endfunction()

find_program(OVERLAND_MCS mcs)
find_program(OVERLAND_MONO mono)
if(OVERLAND_MCS AND OVERLAND_MONO)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/bindings/csharp/Runtime/*.cs)
  set(compile ${OVERLAND_MCS} -langversion:7.2 -warnaserror -debug)
  add_custom_command(OUTPUT Overland.dll DEPENDS ${sources} COMMAND ${compile} -t:library -out:Overland.dll ${sources})
  add_custom_command(OUTPUT Tests.exe DEPENDS Tests.cs ${CMAKE_CURRENT_BINARY_DIR}/Overland.dll
                     COMMAND ${compile} -r:Overland.dll -out:Tests.exe ${CMAKE_CURRENT_SOURCE_DIR}/Tests.cs)
  add_custom_target(overland-csharp-tests ALL DEPENDS Tests.exe)
  overland_binding_test(Bindings.CSharpOnMono ${OVERLAND_MONO} --debug Tests.exe ${world})
endif()

find_program(OVERLAND_LOVE love)
find_program(OVERLAND_XVFB_RUN xvfb-run)
if(OVERLAND_LOVE AND OVERLAND_XVFB_RUN)
  overland_binding_test(Bindings.LoveDemoIsPlayedAndExitsCleanly ${OVERLAND_XVFB_RUN} --auto-servernum
                        ${CMAKE_CURRENT_SOURCE_DIR}/play-demo ${world} ${CMAKE_CURRENT_BINARY_DIR}/demo.png)
endif()
