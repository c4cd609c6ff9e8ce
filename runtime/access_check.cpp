// Shows that the umbrella header stands alone.
#include <overland/overland.hpp>
