if(OVERLAND_BUILD_GEOMETRY)
  overland_test(overland_geometry_tests overland_test_support)
endif()
