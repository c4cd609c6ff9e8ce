# What the project's own targets have in common. None of it reaches a consumer.

function(overland_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(NOT MSVC)
    # Contraction would make floating-point results depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off -fexceptions -frtti
                                             $<$<BOOL:${OVERLAND_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes a coroutine's templated operator new for a mismatch, and misjudges inlined string concatenation.
    target_compile_options(${target} PRIVATE -Wno-mismatched-new-delete -Wno-restrict)
  endif()
  if(OVERLAND_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${OVERLAND_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${OVERLAND_SANITIZE})
  endif()
endfunction()

# The sources of the current folder, without its subfolders.
function(overland_sources variable)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# One layer of the library: the current folder's sources and those of the subfolders named.
function(overland_layer target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${patterns})
  add_library(${target} OBJECT ${sources})
  overland_configure(${target})
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
endfunction()

# A GoogleTest program from the current folder's sources, linked with the libraries named.
function(overland_test target)
  overland_sources(sources)
  add_executable(${target} ${sources})
  overland_configure(${target})
  # Tests spend their time compiling, not running.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_link_libraries(${target} PRIVATE ${ARGN} overland_engine GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endfunction()
