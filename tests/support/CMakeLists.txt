overland_sources(sources)
add_library(overland_test_support STATIC ${sources})
overland_configure(overland_test_support)
# The oracle does most of the tests' computing, so it is optimized in every kind of build.
target_compile_options(overland_test_support PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
target_link_libraries(overland_test_support PUBLIC overland_engine)
