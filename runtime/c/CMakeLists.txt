overland_layer(overland_c_api . ${optional_folders})
target_link_libraries(overland_c_api PRIVATE overland_runtime)
set_source_files_properties(library.cpp PROPERTIES COMPILE_DEFINITIONS OVERLAND_VERSION_TEXT="${PROJECT_VERSION}")
