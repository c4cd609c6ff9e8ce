// The colours of terrain and overlays, shared by pictures and the viewer.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>

#include <overland/snapshot.hpp>

namespace overland::tools {

// In sRGB, laid out as RGBA bytes. Alpha is not premultiplied.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
  friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

constexpr Colour rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex),
          alpha};
}

// `top` over an opaque colour, with its alpha scaled by `coverage`, from 0 to 1.
Colour blend(Colour below, Colour top, double coverage = 1);

// A colour for each kind: by its name if that tells ("forest", "deep_water"), else by its default cost.
using KindColours = std::array<Colour, 256>;
KindColours kind_colours(const WorldInfo& info);

// Of the entrances of a level; 0 is the chunks.
Colour level_colour(int level);
// Of the first, second, third path of a picture, or of any other series. They repeat after eight.
Colour series_colour(std::size_t index);

namespace colours {
inline constexpr Colour paper = rgb(0xFFFFFF);
inline constexpr Colour ink = rgb(0x1D2430);
inline constexpr Colour faint_ink = rgb(0x5C6675);
inline constexpr Colour chunk_line = rgb(0x1D2430, 40);
inline constexpr Colour cluster_line = rgb(0x1D2430, 100);
inline constexpr Colour start = rgb(0x16A34A);
inline constexpr Colour goal = rgb(0xDC2626);
inline constexpr Colour link = rgb(0x9333EA);
inline constexpr Colour thin_wall = rgb(0x451A03);
inline constexpr Colour seam = rgb(0x0D9488);
inline constexpr Colour closed = rgb(0xF97316, 130);
inline constexpr Colour open = rgb(0x7C3AED, 200);
inline constexpr Colour jump_point = rgb(0x0EA5E9);
inline constexpr Colour corridor = rgb(0xFACC15, 150);
}  // namespace colours

}  // namespace overland::tools
