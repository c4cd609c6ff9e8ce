// Marks what a shared build of the library exports.
#pragma once

#if defined(_WIN32) && defined(OVERLAND_BUILDING_SHARED)
#define OVERLAND_API __declspec(dllexport)
#elif defined(_WIN32)
#define OVERLAND_API
#else
#define OVERLAND_API __attribute__((visibility("default")))
#endif

namespace overland::detail {
/// The library's own way into its public classes. Not part of the API, like all of `detail`.
struct Access;
}  // namespace overland::detail
