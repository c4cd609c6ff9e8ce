overland_test(overland-agents-tests overland_test_support hwy::hwy)
