find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

overland_test(overland_cli_tests overland_commands overland_test_support nlohmann_json::nlohmann_json PNG::PNG)
add_dependencies(overland_cli_tests overland-cli)
set_property(SOURCE process_test.cpp PROPERTY COMPILE_DEFINITIONS OVERLAND_PROGRAM="$<TARGET_FILE:overland-cli>")
