// Random numbers that depend on a seed and a place alone.
#pragma once
#include <cstdint>

namespace overland::tools {

// A probability, in parts of 2^32.
enum class Chance : std::uint64_t {};
constexpr Chance chance_of(double probability) { return Chance{static_cast<std::uint64_t>(probability * 0x1p32)}; }

class Dice {
 public:
  explicit constexpr Dice(std::uint64_t seed) : state_(mix(seed + golden)) {}

  // Dice that are independent of these, and of those of any other purpose.
  [[nodiscard]] constexpr Dice fork(std::uint64_t purpose) const { return Dice(state_ ^ mix(purpose + golden)); }

  [[nodiscard]] constexpr std::uint32_t at(std::int32_t x, std::int32_t y) const {
    const std::uint64_t place = std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x);
    return static_cast<std::uint32_t>(mix(state_ + place * golden) >> 32);
  }
  // From 0 up to, but not including, `count`.
  [[nodiscard]] constexpr std::int32_t below(std::int32_t count, std::int32_t x, std::int32_t y) const {
    return static_cast<std::int32_t>(std::uint64_t{at(x, y)} * static_cast<std::uint32_t>(count) >> 32);
  }
  // From `-reach` to `reach`.
  [[nodiscard]] constexpr std::int32_t within(std::int32_t reach, std::int32_t x, std::int32_t y) const {
    return below(2 * reach + 1, x, y) - reach;
  }
  [[nodiscard]] constexpr bool happens(Chance chance, std::int32_t x, std::int32_t y) const {
    return at(x, y) < static_cast<std::uint64_t>(chance);
  }

 private:
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

  // The finalizer of SplitMix64.
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

}  // namespace overland::tools
