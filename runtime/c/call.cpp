// The last error of each thread, and the checks that every C call shares.
#include "runtime/c/call.hpp"

#include <array>
#include <cstdio>
#include <new>
#include <stdexcept>

namespace overland::detail::c {
namespace {

constexpr std::size_t struct_size_limit = 1024;

// Of fixed size, so that running out of memory can be reported, and a thread that ends has nothing to destroy.
thread_local std::array<char, 2048> last_error{};

overland_status record(overland_status status, const char* function, const char* message) {
  // A caller's mistake is easier to find with the name of the call. Other messages name their own file and cause.
  const bool misuse = status == OVERLAND_INVALID_ARGUMENT || status >= OVERLAND_BAD_HANDLE;
  std::snprintf(last_error.data(), last_error.size(), "%s%s%s", misuse ? function : "", misuse ? ": " : "", message);
  return status;
}

overland_status status_of(ErrorCode code) {
  static_assert(static_cast<int>(ErrorCode::invalid_argument) + 1 == OVERLAND_INVALID_ARGUMENT);
  static_assert(static_cast<int>(ErrorCode::callback_failed) + 1 == OVERLAND_CALLBACK_FAILED);
  return static_cast<overland_status>(code) + 1;
}

}  // namespace

void refuse(std::string_view argument, std::string_view fault) {
  throw Failure(ErrorCode::invalid_argument, std::string(argument).append(" ").append(fault));
}

overland_status record_failure(const char* function) noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return record(refusal.status, function, refusal.message.c_str());
  } catch (const Failure& failure) {
    return record(status_of(failure.error().code), function, failure.what());
  } catch (const std::bad_alloc&) {
    return record(OVERLAND_OUT_OF_MEMORY, function, "out of memory");
  } catch (const std::length_error&) {
    return record(OVERLAND_OVER_LIMIT, function, "a count is larger than memory can hold");
  } catch (const std::exception& other) {
    return record(OVERLAND_CALLBACK_FAILED, function, other.what());
  } catch (...) {
    return record(OVERLAND_CALLBACK_FAILED, function, "a callback threw an exception");
  }
}

Status callback_status(overland_status status, std::string_view callback) {
  if (status == OVERLAND_OK) return {};
  return Error{ErrorCode::callback_failed, std::string(callback) + " returned the status " + std::to_string(status) +
                                               " (" + overland_status_name(status) + ")"};
}

std::int32_t in_range(std::int32_t value, std::int32_t lowest, std::int32_t highest, const char* name) {
  if (value < lowest || value > highest) {
    refuse(name, "is " + std::to_string(value) + ", but must be from " + std::to_string(lowest) + " to " +
                     std::to_string(highest));
  }
  return value;
}

std::filesystem::path file_path(const char* text, const char* name) {
  const std::string_view bytes(&present(text, name));
  return std::u8string(bytes.begin(), bytes.end());
}

std::size_t cells_within(const overland_rect& rect, std::size_t capacity, const char* name) {
  if (rect.width < 0 || rect.height < 0) refuse("the rectangle", "has a negative width or height");
  const std::uint64_t cells = static_cast<std::uint64_t>(rect.width) * static_cast<std::uint64_t>(rect.height);
  if (cells > capacity) refuse_small_buffer(name, capacity, cells);
  return static_cast<std::size_t>(cells);
}

void refuse_small_buffer(const char* name, std::size_t capacity, std::uint64_t needed) {
  throw Refusal{OVERLAND_BUFFER_TOO_SMALL, std::string(name) + " holds " + std::to_string(capacity) + " items, but " +
                                               std::to_string(needed) + " are needed"};
}

void check_struct_size(std::size_t size, std::size_t alignment, const char* name) {
  if (size == 0 || size > struct_size_limit || size % alignment != 0) {
    refuse(name, "has the size " + std::to_string(size) + ": set it up with its _init call and its sizeof");
  }
}

void read_struct(const void* theirs, std::span<std::byte> ours, std::size_t alignment, const char* name) {
  std::uint32_t size = 0;
  std::memcpy(&size, theirs, sizeof size);
  check_struct_size(size, alignment, name);
  const std::span bytes(static_cast<const std::byte*>(theirs), size);
  const std::size_t known = std::min(bytes.size(), ours.size());
  if (std::ranges::any_of(bytes.subspan(known), [](std::byte value) { return value != std::byte{0}; })) {
    refuse(name, "sets a field that this release does not have");
  }
  std::memcpy(ours.data(), bytes.data(), known);
}

void write_struct(std::span<const std::byte> ours, void* theirs, std::size_t size) {
  std::memset(theirs, 0, size);
  std::memcpy(theirs, ours.data(), std::min(size, ours.size()));
  const auto struct_size = static_cast<std::uint32_t>(size);
  std::memcpy(theirs, &struct_size, sizeof struct_size);
}

}  // namespace overland::detail::c

const char* overland_last_error() { return overland::detail::c::last_error.data(); }
