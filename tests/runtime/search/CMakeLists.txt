find_package(rapidcheck REQUIRED)
overland_test(overland_search_tests overland_test_support rapidcheck hwy::hwy)
# Like the oracle, the comparison with it looks at every cell.
set_source_files_properties(arena.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
