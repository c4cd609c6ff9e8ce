if(TARGET overland-bench)
  overland_test(overland_bench_tests overland_peers overland_test_support)
  add_test(NAME Bench.WholeRun COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/whole_run.sh $<TARGET_FILE:overland-bench>)
endif()
