find_package(rapidcheck REQUIRED)
overland_test(overland_search_tests overland_test_support rapidcheck hwy::hwy)
