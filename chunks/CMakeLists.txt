overland_layer(overland_chunks base grid kernel pages terrain format storage)
target_link_libraries(overland_chunks PRIVATE ${overland_link_dependencies} cereal::cereal)
target_include_directories(overland_chunks SYSTEM PRIVATE ${OVERLAND_XXHASH_INCLUDE_DIR})
