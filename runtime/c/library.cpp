// The C API's calls that concern no one type of object.
#include <array>

#include <overland/path.hpp>
#include <overland/query.hpp>

#include "runtime/c/handles.hpp"

using namespace overland;
using namespace overland::detail::c;

const char* overland_version() { return OVERLAND_VERSION_TEXT; }

int32_t overland_algorithm_version() { return algorithm_version; }

const char* overland_status_name(overland_status status) {
  static constexpr std::array names{"ok",         "invalid_argument", "io",
                                    "bad_data",   "newer_format",     "wrong_world",
                                    "over_limit", "over_budget",      "out_of_memory",
                                    "cancelled",  "callback_failed",  "bad_handle",
                                    "busy",       "buffer_too_small"};
  static_assert(names.size() == OVERLAND_BUFFER_TOO_SMALL + 1);
  return status >= 0 && status < std::ssize(names) ? names[static_cast<std::size_t>(status)] : "unknown";
}

const char* overland_path_status_name(overland_path_status status) {
  static_assert(static_cast<int>(PathStatus::failed) == OVERLAND_PATH_FAILED);
  return status >= 0 && status <= OVERLAND_PATH_FAILED ? to_string(static_cast<PathStatus>(status)).data() : "unknown";
}

overland_status overland_close(void* handle) {
  return call(__func__, [&] {
    if (handle != nullptr) remove_entry(handle);
  });
}
