// Small vectors for steering. Only operations that IEEE 754 rounds exactly, so that every machine agrees.
#pragma once
#include <cmath>

namespace overland::detail {

// In cells, or cells a second. Always relative to something near, so that it is as precise anywhere in the world.
struct Vector {
  float x = 0;
  float y = 0;
  friend constexpr bool operator==(const Vector&, const Vector&) = default;
};

constexpr Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vector operator-(Vector a) { return {-a.x, -a.y}; }
constexpr Vector operator*(Vector a, float factor) { return {a.x * factor, a.y * factor}; }
constexpr float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
// Positive if `b` lies to the right of `a`, on a map whose y grows downward.
constexpr float cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
constexpr Vector right_of(Vector a) { return {-a.y, a.x}; }
inline float length(Vector a) { return std::sqrt(dot(a, a)); }

inline Vector limited(Vector a, float most) {
  const float squared = dot(a, a);
  return squared > most * most ? a * (most / std::sqrt(squared)) : a;
}

}  // namespace overland::detail
