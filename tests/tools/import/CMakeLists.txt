find_package(PNG REQUIRED)
overland_test(overland-import-tests overland_import overland_test_support PNG::PNG)
target_compile_definitions(overland-import-tests PRIVATE OVERLAND_DATA="${PROJECT_SOURCE_DIR}/data")
