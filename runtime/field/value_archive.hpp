// Lists of plain values to bytes and back, for state that is saved as it stands. What is read is checked for range.
#pragma once
#include <cmath>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "chunks/format/binary.hpp"
#include "chunks/format/limits.hpp"
#include "chunks/grid/geometry.hpp"

namespace overland::detail {

// `Layout::describe(archive, value)` lists the members of any other type.
template <class Stream, class Layout>
class ValueArchive {
 public:
  static constexpr bool reads = std::is_same_v<Stream, Reader>;

  explicit ValueArchive(Stream& stream) : stream_(stream) {}

  [[nodiscard]] Stream& stream() { return stream_; }
  void operator()(auto&... values) { (take(values), ...); }
  // Writing checks too, so that no bytes are given out that could not be read.
  void check(bool holds) const { expect(holds, "a value is out of range"); }
  // An enumeration whose values run from zero to `last`.
  template <class Enum>
  void choice(Enum& value, Enum last) {
    take(value);
    check(value <= last);
  }

 private:
  static constexpr std::size_t list_limit = std::size_t{1} << 24;
  static constexpr float float_limit = 1e12F;

  template <Scalar Value>
  void take(Value& value) {
    stream_(value);
    if constexpr (std::is_same_v<Value, float>) check(std::abs(value) <= float_limit);
    if constexpr (std::is_same_v<Value, double>) check(!std::isnan(value));
  }
  void take(Point& point) {
    stream_(point.x, point.y);
    check(within_limits(cell_of(point, 0)));
  }
  void take(Cell& cell) {
    stream_(cell.x, cell.y, cell.layer);
    check(within_limits(cell));
  }
  void take(Vec2& point) {
    stream_(point.x, point.y);
    check(std::abs(point.x) <= 2.0 * coordinate_limit && std::abs(point.y) <= 2.0 * coordinate_limit);
  }
  void take(Rect& rect) {
    stream_(rect.x, rect.y, rect.width, rect.height, rect.layer);
    if (reads && rect != Rect{}) check_rect(rect);
  }
  template <class Value>
  void take(std::optional<Value>& value) {
    bool is_set = value.has_value();
    stream_(is_set);
    if (is_set) take(value ? *value : value.emplace());
  }
  template <class Item>
  void take(std::vector<Item>& items) {
    stream_.list(items, list_limit, [this](Stream&, auto& item) { this->take(const_cast<Item&>(item)); });
  }
  template <class Value>
  requires(!Scalar<Value>) void take(Value& value) { Layout::describe(*this, value); }

  Stream& stream_;
};

}  // namespace overland::detail
