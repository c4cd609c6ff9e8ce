# What the library itself needs.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(zstd REQUIRED)
find_package(cereal REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_path(OVERLAND_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(overland_link_dependencies Threads::Threads TBB::tbb hwy::hwy SQLite::SQLite3 zstd::libzstd_shared)
