overland_layer(overland_runtime world search agents)
target_link_libraries(overland_runtime PUBLIC overland_hpa PRIVATE cereal::cereal Boost::headers)

set(overland_objects $<TARGET_OBJECTS:overland_chunks> $<TARGET_OBJECTS:overland_hpa> $<TARGET_OBJECTS:overland_runtime>)

# The library with its internals in view, for the tools and the tests.
add_library(overland_engine STATIC EXCLUDE_FROM_ALL ${overland_objects})
overland_configure(overland_engine)
target_link_libraries(overland_engine PUBLIC overland_runtime PRIVATE ${overland_link_dependencies})
