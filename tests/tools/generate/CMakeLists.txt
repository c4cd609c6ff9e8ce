overland_test(overland-generate-tests overland_generate)
