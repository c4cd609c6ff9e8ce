/* The C API of overland. */
#ifndef OVERLAND_OVERLAND_H
#define OVERLAND_OVERLAND_H

#if defined(_WIN32) && defined(OVERLAND_BUILDING_SHARED)
#define OVERLAND_C __declspec(dllexport)
#elif defined(_WIN32)
#define OVERLAND_C
#else
#define OVERLAND_C __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The release, such as "1.0.0". The text is static. Any thread. */
OVERLAND_C const char* overland_version(void);

#ifdef __cplusplus
}
#endif
#endif
