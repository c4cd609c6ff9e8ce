// The colours of terrain and overlays.
#include "tools/picture/palette.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace overland::tools {
namespace {

struct NamedColour {
  std::string_view word;
  Colour colour;
};

// The first word that a name holds decides.
constexpr std::array<NamedColour, 24> landscape{{
    {"bridge", rgb(0x8A6A4A)}, {"road", rgb(0xFBF3DC)},     {"deep", rgb(0x7FAFCF)},  {"ocean", rgb(0x7FAFCF)},
    {"sea", rgb(0x7FAFCF)},    {"shallow", rgb(0xA5CDE0)},  {"ford", rgb(0xBCDADF)},  {"river", rgb(0x8DBFDC)},
    {"lake", rgb(0x8DBFDC)},   {"water", rgb(0x8DBFDC)},    {"beach", rgb(0xEBDFB4)}, {"sand", rgb(0xEBDFB4)},
    {"desert", rgb(0xE6D29C)}, {"grass", rgb(0xBFD6A0)},    {"plain", rgb(0xBFD6A0)}, {"forest", rgb(0x86B383)},
    {"tree", rgb(0x5F8F68)},   {"swamp", rgb(0x93B5A0)},    {"marsh", rgb(0x93B5A0)}, {"hill", rgb(0xC4BC94)},
    {"snow", rgb(0xF4F5F7)},   {"mountain", rgb(0x9C948A)}, {"peak", rgb(0xE9E8E6)},  {"rock", rgb(0x9C948A)},
}};

std::optional<Colour> colour_by_name(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [word, colour] : landscape) {
    // Only at the start of a word: a street is no tree.
    const std::size_t at = name.find(word);
    if (at != name.npos && (at == 0 || std::isalpha(static_cast<unsigned char>(name[at - 1])) == 0)) return colour;
  }
  return std::nullopt;
}

// Pale where it is cheap and darker where it is dear, by a step for each doubling of the cost.
Colour colour_by_cost(std::uint8_t cost) {
  if (cost == blocked) return rgb(0x3B4454);
  constexpr std::array ramp{rgb(0xF6F3EA), rgb(0xDDE5BE), rgb(0xBFD6A0), rgb(0x94BB88), rgb(0xB3AE7C),
                            rgb(0xB59A6E), rgb(0xA17F62), rgb(0x8B6759), rgb(0x75524F)};
  const double doublings = std::log2(cost);
  const auto step = static_cast<std::size_t>(doublings);
  return blend(ramp[step], ramp[step + 1], doublings - static_cast<double>(step));
}

}  // namespace

Colour blend(Colour below, Colour top, double coverage) {
  const auto share = static_cast<int>(std::lround(coverage * top.alpha));
  const auto mix = [share](int from, int to) {
    return static_cast<std::uint8_t>((from * (255 - share) + to * share + 127) / 255);
  };
  return {mix(below.red, top.red), mix(below.green, top.green), mix(below.blue, top.blue)};
}

KindColours kind_colours(const WorldInfo& info) {
  KindColours result;
  for (std::size_t kind = 0; kind < result.size(); ++kind) result[kind] = colour_by_cost(static_cast<Kind>(kind));
  for (const KindInfo& kind : info.kinds) {
    result[kind.kind] = colour_by_name(kind.name).value_or(colour_by_cost(kind.cost));
  }
  return result;
}

Colour level_colour(int level) {
  constexpr std::array levels{rgb(0x2563EB), rgb(0xF59E0B), rgb(0xDB2777), rgb(0x0D9488), rgb(0x7C3AED)};
  return levels[static_cast<std::size_t>(level) % levels.size()];
}

Colour series_colour(std::size_t index) {
  constexpr std::array series{rgb(0xD81E3F), rgb(0x1D2430), rgb(0x1F3FBF), rgb(0xE07B00),
                              rgb(0x8E24AA), rgb(0x00897B), rgb(0x795548), rgb(0xE040A0)};
  return series[index % series.size()];
}

}  // namespace overland::tools
