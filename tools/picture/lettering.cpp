// The pen font.
#include "tools/picture/lettering.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <vector>

namespace overland::tools {
namespace {

// A point is two digits of base 20: x, then y upward. The baseline is at 4, small letters reach 14 and capitals 18.
// The pen goes straight from point to point, but curves towards a point after `~`, and lifts at a blank.
struct Glyph {
  char letter;
  std::string_view strokes;
};
constexpr double baseline = 4;
constexpr double capital_height = 14;
constexpr double letter_gap = 3.6;

constexpr Glyph glyphs[] = {{' ', ""},
                            {'!', "0i09 0404"},
                            {'"', "0i0e 4i4e"},
                            {'#', "4i24 8i64 1dad 0999"},
                            {'$', "8g~6h4h~0h0e~0c4b~8a88~8545~2506 4j43"},
                            {'%', "2i~4i4f~4c2c~0c0f~0i2i aa~cac7~c4a4~8487~8aaa ai24"},
                            {'&', "a4~2c2f~2i4i~7i7f~7d3b~0a08~0444~849a"},
                            {'\'', "0i0e"},
                            {'(', "3j~0f0a~0531"},
                            {')', "0j~3f3a~3501"},
                            {'*', "3i3c 0h6d 6h0d"},
                            {'+', "0a8a 4e46"},
                            {',', "1502"},
                            {'-', "0959"},
                            {'.', "0404"},
                            {'/', "6i03"},
                            {'0', "4i~8i8d89~8444~04090d~0i4i"},
                            {'1', "1f5i54"},
                            {'2', "0g~1i4i~8i8e~8c5904 0484"},
                            {'3', "0g~1i4i~8i8f~8b3b~8b88~8444~1406"},
                            {'4', "747i0898"},
                            {'5', "8i1i0b~2c4c~8c88~8444~1406"},
                            {'6', "7h~6i5i~0i0a~0444~8488~8c4c~1c09"},
                            {'7', "0i8i34"},
                            {'8', "4b~0c0f~0i4i~8i8f~8c4b~0a07~0444~8487~8a4b"},
                            {'9', "15~2434~848c~8i4i~0i0e~0a4a~7a8d"},
                            {':', "0c0c 0505"},
                            {';', "1c1c 1502"},
                            {'<', "8e0a86"},
                            {'=', "0c8c 0888"},
                            {'>', "0e8a06"},
                            {'?', "0g~1i4i~7i7f~7d5c~3b39 3434"},
                            {'@', "8d~7e6e~3e3a~3757~878d88~87a7~c7cb~ci6i~0i0b~036393"},
                            {'A', "045ia4 2888"},
                            {'B', "040i4i~8i8f~8b4b0b 4b~9b98~944404"},
                            {'C', "ag~8i6i~0i0b~0464~84a6"},
                            {'D', "040i4i~aiab~a44404"},
                            {'E', "8i0i0484 0b7b"},
                            {'F', "8i0i04 0b7b"},
                            {'G', "ag~8i6i~0i0b~0464~94b6ba7a"},
                            {'H', "0i04 9i94 0b9b"},
                            {'I', "0i04"},
                            {'J', "6i68~6434~1405"},
                            {'K', "0i04 8i09 3c94"},
                            {'L', "0i0484"},
                            {'M', "040i67cic4"},
                            {'N', "040i949i"},
                            {'O', "6i~cicb~c464~040b~0i6i"},
                            {'P', "040i4i~9i9e~9a4a0a"},
                            {'Q', "6i~cicb~c464~040b~0i6i 78c3"},
                            {'R', "040i4i~9i9e~9a4a0a 5a94"},
                            {'S', "8h~6i4i~0i0e~0c4b~9a98~9444~2406"},
                            {'T', "0iai 5i54"},
                            {'U', "0i09~0454~a4a9ai"},
                            {'V', "0i54ai"},
                            {'W', "0i448gc4gi"},
                            {'X', "0i94 9i04"},
                            {'Y', "0i5aai 5a54"},
                            {'Z', "0i9i0494"},
                            {'[', "3j0j0131"},
                            {'\\', "0i63"},
                            {']', "0j3j3101"},
                            {'^', "0d4i8d"},
                            {'_', "0282"},
                            {'`', "0i2g"},
                            {'a', "1d~2e4e~7e7b74 7a49~0906~0434~6477"},
                            {'b', "0i04 0b~1e4e~8e89~8444~1407"},
                            {'c', "7d~6e4e~0e09~0444~6475"},
                            {'d', "8i84 8b~7e4e~0e09~0444~7487"},
                            {'e', "0989~8e4e~0e09~0444~6475"},
                            {'f', "6i5i~2i2f24 0e5e"},
                            {'g', "8e84~8040~2011 8b~7e4e~0e09~0444~7487"},
                            {'h', "0i04 0b~1e4e~7e7a74"},
                            {'i', "0e04 0i0i"},
                            {'j', "2e23~2000 2i2i"},
                            {'k', "0i04 6e08 2a74"},
                            {'l', "0i06~0424"},
                            {'m', "0e04 0b~1e3e~6e6b64 6b~7e9e~cecbc4"},
                            {'n', "0e04 0b~1e4e~7e7a74"},
                            {'o', "4e~8e89~8444~0409~0e4e"},
                            {'p', "0e00 0b~1e4e~8e89~8444~1407"},
                            {'q', "8e80 8b~7e4e~0e09~0444~7487"},
                            {'r', "0e04 0a~1e5e"},
                            {'s', "6d~5e3e~0e0c~0a39~7876~7434~1405"},
                            {'t', "2h27~2454 0e5e"},
                            {'u', "0e08~0434~6477 7e74"},
                            {'v', "0e448e"},
                            {'w', "0e346d94ce"},
                            {'x', "0e74 7e04"},
                            {'y', "0e44 8e32~2000"},
                            {'z', "0e7e0474"},
                            {'{', "4j~2j2g~2a0a~2a24~2141"},
                            {'|', "0j01"},
                            {'}', "0j~2j2g~2a4a~2a24~2101"},
                            {'~', "09~2d4a~678b"}};
static_assert(std::size(glyphs) == '~' - ' ' + 1);

using Stroke = std::vector<Vec2>;

double digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

void add_curve(Stroke& stroke, Vec2 control, Vec2 end) {
  constexpr int pieces = 6;
  const Vec2 start = stroke.back();
  for (int piece = 1; piece <= pieces; ++piece) {
    const double gone = 1.0 * piece / pieces;
    const auto mix = [gone](double first, double second, double third) {
      return (1 - gone) * (1 - gone) * first + 2 * gone * (1 - gone) * second + gone * gone * third;
    };
    stroke.push_back({mix(start.x, control.x, end.x), mix(start.y, control.y, end.y)});
  }
}

std::vector<Stroke> strokes_of(char letter) {
  std::string_view code = glyphs[(letter >= ' ' && letter <= '~' ? letter : '?') - ' '].strokes;
  const auto take_point = [&code] {
    const Vec2 point{digit(code[0]), digit(code[1])};
    code.remove_prefix(2);
    return point;
  };
  std::vector<Stroke> strokes(1);
  while (!code.empty()) {
    if (code[0] == ' ') {
      code.remove_prefix(1);
      strokes.emplace_back();
    } else if (code[0] == '~') {
      code.remove_prefix(1);
      const Vec2 control = take_point();
      add_curve(strokes.back(), control, take_point());
    } else {
      strokes.back().push_back(take_point());
    }
  }
  return strokes;
}

// Calls `draw` with the ends of each line, measured from the start of the baseline, and returns the width.
template <class Draw>
double trace_text(std::string_view text, const TextStyle& style, Draw draw) {
  const double unit = style.height / capital_height;
  double left = 0;
  for (const char letter : text) {
    if ((letter & 0xC0) == 0x80) continue;  // the rest of a character of several bytes
    const auto place = [&](Vec2 point) { return Vec2{(left + point.x) * unit, (baseline - point.y) * unit}; };
    double width = letter == ' ' ? 3 : letter == '1' ? 7 : 0;
    for (const Stroke& stroke : strokes_of(letter)) {
      for (std::size_t index = 1; index < stroke.size(); ++index) draw(place(stroke[index - 1]), place(stroke[index]));
      for (const Vec2 point : stroke) width = std::max(width, point.x);
    }
    left += width + letter_gap + (style.bold ? 0.5 : 0);
  }
  return left * unit;
}

}  // namespace

double text_width(std::string_view text, const TextStyle& style) {
  return trace_text(text, style, [](Vec2, Vec2) {});
}

void draw_text(Bitmap& bitmap, Vec2 start, std::string_view text, const TextStyle& style) {
  const double radius = style.height / (style.bold ? 12.5 : 17);
  trace_text(text, style, [&](Vec2 from, Vec2 to) {
    bitmap.cover_line({start.x + radius + from.x, start.y + from.y}, {start.x + radius + to.x, start.y + to.y}, radius);
  });
  bitmap.paint(style.colour);
}

}  // namespace overland::tools
