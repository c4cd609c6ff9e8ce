overland_test(overland_agents_tests overland_test_support hwy::hwy)
