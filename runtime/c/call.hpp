// The edge of a C call: exceptions become statuses, and the caller's pointers and numbers are checked.
#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <iterator>
#include <span>
#include <string>
#include <string_view>

#include <overland/overland.h>
#include <overland/result.hpp>

#include "chunks/base/failure.hpp"

namespace overland::detail::c {

// A failure that only the C API has a status for.
struct Refusal {
  overland_status status;
  std::string message;
};

[[noreturn]] void refuse(std::string_view argument, std::string_view fault);

// Keeps the exception being handled as this thread's last error, and gives its status.
overland_status record_failure(const char* function) noexcept;

// Runs the body of the C function with the given name.
template <class Body>
overland_status call(const char* function, Body&& body) noexcept {
  try {
    body();
    return OVERLAND_OK;
  } catch (...) {
    return record_failure(function);
  }
}

// What a callback returned, as the C++ API wants it.
Status callback_status(overland_status status, std::string_view callback);

template <class T>
T& present(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(name, "is null");
  return *pointer;
}

std::int32_t in_range(std::int32_t value, std::int32_t lowest, std::int32_t highest, const char* name);

// A number as an enumeration whose values run from zero to `last`.
template <class Enum>
Enum enumerated(std::int32_t value, Enum last, const char* name) {
  return static_cast<Enum>(in_range(value, 0, static_cast<std::int32_t>(last), name));
}

std::filesystem::path file_path(const char* text, const char* name);

template <class T>
std::span<T> array(T* items, std::size_t count, const char* name) {
  if (items == nullptr && count > 0) refuse(name, "is null, but its count is not 0");
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be handles, which are pointers.
  if (count > PTRDIFF_MAX / 2 / sizeof(T)) refuse(name, "has a count larger than any array");
  return {items, count};
}

// How many cells a rectangle has, which must be at most `capacity`.
std::size_t cells_within(const overland_rect& rect, std::size_t capacity, const char* name);

// The part of the caller's buffer that a rectangle fills.
template <class T>
std::span<T> grid(const overland_rect& rect, T* items, std::size_t capacity, const char* name) {
  return array(items, capacity, name).first(cells_within(rect, capacity, name));
}

[[noreturn]] void refuse_small_buffer(const char* name, std::size_t capacity, std::uint64_t needed);

// Hands a list over through the header's (items, capacity, count).
template <class List, class Item, class Convert>
void write_list(const List& list, Item* items, std::size_t capacity, std::size_t* count, Convert convert) {
  const std::span<Item> buffer = array(items, capacity, "the buffer");
  present(count, "count") = std::size(list);
  const std::size_t fitting = std::min(buffer.size(), std::size(list));
  for (std::size_t i = 0; i < fitting; ++i) buffer[i] = convert(list[i]);
  if (items != nullptr && fitting < std::size(list)) refuse_small_buffer("the buffer", capacity, std::size(list));
}

// Structs that can grow begin with their size. The caller's may be of an earlier release, and so shorter than ours.
void check_struct_size(std::size_t size, std::size_t alignment, const char* name);
void read_struct(const void* theirs, std::span<std::byte> ours, std::size_t alignment, const char* name);
void write_struct(std::span<const std::byte> ours, void* theirs, std::size_t size);

// Each struct that can grow specializes this, from the defaults of the C++ API.
template <class Options>
Options defaults();

// The caller's struct, with defaults for whatever it lacks. Null lacks everything.
template <class Options>
Options read_options(const Options* theirs, const char* name = "options") {
  Options ours = defaults<Options>();
  if (theirs != nullptr) read_struct(theirs, std::as_writable_bytes(std::span(&ours, 1)), alignof(Options), name);
  return ours;
}

// The same for one item of an array, whose stride is the caller's size.
template <class Options>
Options read_options_at(std::span<const Options> theirs, std::size_t index, const char* name) {
  const std::size_t stride = theirs.front().struct_size;
  check_struct_size(stride, alignof(Options), name);
  const auto* item = reinterpret_cast<const std::byte*>(theirs.data()) + index * stride;
  return read_options(reinterpret_cast<const Options*>(item), name);
}

template <class Options>
void write_options(const Options& ours, Options* theirs, std::size_t size, const char* name) {
  check_struct_size(size, alignof(Options), name);
  write_struct(std::as_bytes(std::span(&ours, 1)), &present(theirs, name), size);
}

// The body of every _init call.
template <class Options>
overland_status initialize(const char* function, Options* theirs, std::size_t size) noexcept {
  return call(function, [&] { write_options(defaults<Options>(), theirs, size, "the struct"); });
}

}  // namespace overland::detail::c
