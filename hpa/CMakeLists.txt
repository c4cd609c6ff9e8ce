overland_layer(overland_hpa queries)
target_link_libraries(overland_hpa PUBLIC overland_chunks PRIVATE hwy::hwy Boost::headers)
