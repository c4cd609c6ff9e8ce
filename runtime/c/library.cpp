// The C API's calls that concern no one object.
#include <overland/overland.h>

const char* overland_version() { return OVERLAND_VERSION_TEXT; }
