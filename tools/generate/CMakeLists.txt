overland_sources(sources)
add_library(overland_generate STATIC ${sources})
overland_configure(overland_generate)
target_link_libraries(overland_generate PUBLIC overland_engine)
