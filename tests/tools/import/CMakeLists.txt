find_package(PNG REQUIRED)
overland_test(overland_import_tests overland_import overland_test_support PNG::PNG)
target_compile_definitions(overland_import_tests PRIVATE OVERLAND_DATA="${PROJECT_SOURCE_DIR}/data")
