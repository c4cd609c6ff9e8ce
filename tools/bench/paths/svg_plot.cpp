// The results as a plot: query times by map, and growth by size, both on logarithmic axes.
#include <algorithm>
#include <cmath>
#include <span>

#include "tools/bench/paths/reports.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/picture/palette.hpp"

namespace overland::tools::bench {
namespace {

constexpr double page_width = 920;
constexpr double plot_left = 190;
constexpr double plot_right = 700;
constexpr double legend_left = 735;
constexpr double title_height = 50;
constexpr double axis_height = 44;
constexpr double legend_step = 22;
constexpr double map_row_height = 38;
constexpr double growth_height = 260;
constexpr std::size_t longest_name = 24;
constexpr Colour grid_colour = rgb(0xE2E5EA);

std::string attribute(const char* name, const std::string& value) {
  return std::string(" ") + name + "=\"" + value + '"';
}
std::string attribute(const char* name, double value) { return attribute(name, fixed_text(value, 1)); }
std::string attribute(const char* name, Colour colour) {
  return attribute(name, "rgb(" + std::to_string(colour.red) + "," + std::to_string(colour.green) + "," +
                             std::to_string(colour.blue) + ")");
}

std::string xml_text(std::string_view text) {
  std::string safe;
  for (const char letter : plain_text(text)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += "&#" + std::to_string(letter) + ";";
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string shortened(const std::string& name) {
  if (name.size() <= longest_name) return name;
  std::size_t end = longest_name;
  while (end > 0 && (name[end] & 0xC0) == 0x80) --end;  // not within a character
  return name.substr(0, end) + "...";
}

class Drawing {
 public:
  void text(Vec2 at, std::string_view content, const char* anchor, Colour colour = colours::ink, bool bold = false) {
    body_ += "<text" + attribute("x", at.x) + attribute("y", at.y + 4.5) + attribute("text-anchor", anchor) +
             attribute("fill", colour) + (bold ? " font-weight=\"bold\">" : ">") + xml_text(content) + "</text>\n";
  }
  void line(Vec2 from, Vec2 to, Colour colour, double width = 1) {
    body_ += "<line" + attribute("x1", from.x) + attribute("y1", from.y) + attribute("x2", to.x) +
             attribute("y2", to.y) + attribute("stroke", colour) + attribute("stroke-width", width) + "/>\n";
  }
  void dot(Vec2 at, Colour colour) {
    body_ += "<circle" + attribute("cx", at.x) + attribute("cy", at.y) + attribute("r", 4.5) +
             attribute("fill", colour) + attribute("stroke", colours::paper) + "/>\n";
  }
  void legend(double top, std::size_t series, std::string_view label) {
    const double y = top + legend_step * (static_cast<double>(series) + 0.5);
    dot({legend_left, y}, series_colour(series));
    text({legend_left + 12, y}, label, "start");
  }

  [[nodiscard]] std::string document(double height) const {
    const std::string size = attribute("width", page_width) + attribute("height", height);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + size +
           attribute("viewBox", "0 0 " + fixed_text(page_width, 1) + " " + fixed_text(height, 1)) +
           " font-family=\"sans-serif\" font-size=\"13\">\n<rect" + size + attribute("fill", colours::paper) + "/>\n" +
           body_ + "</svg>\n";
  }

 private:
  std::string body_;
};

// Whole powers of ten of a microsecond, around the times given.
class TimeAxis {
 public:
  TimeAxis(std::span<const double> micros, double start, double end) : start_(start), end_(end) {
    if (micros.empty()) return;
    const auto [least, most] = std::ranges::minmax(micros);
    first_ = static_cast<int>(std::floor(power_of(least)));
    last_ = std::max(first_ + 1, static_cast<int>(std::ceil(power_of(most))));
  }

  [[nodiscard]] double place(double micros) const {
    return std::lerp(start_, end_, (power_of(micros) - first_) / (last_ - first_));
  }
  template <class Visit>
  void for_each_tick(Visit visit) const {
    constexpr std::array units{" ns", " us", " ms", " s"};
    for (int power = first_; power <= last_; ++power) {
      const int unit = std::min((power + 3) / 3, 3);
      visit(place(std::pow(10, power)),
            fixed_text(std::pow(10, power + 3 - 3 * unit), 0) + units[static_cast<std::size_t>(unit)]);
    }
  }

 private:
  static double power_of(double micros) { return std::log10(std::max(micros, 0.001)); }

  double start_;
  double end_;
  int first_ = 0;
  int last_ = 1;
};

// Each panel returns where it ends.
double draw_maps(Drawing& drawing, const std::vector<MapResult>& maps, double top) {
  drawing.text({20, top + 24}, "Mean time of a full path, on one thread", "start", colours::ink, true);
  top += title_height;
  const double bottom = top + std::max(map_row_height * static_cast<double>(maps.size()),
                                       legend_step * static_cast<double>(all_methods.size()));
  std::vector<double> times;
  for (const MapResult& map : maps) {
    for (const MethodResult& result : map.methods) {
      if (result.ran()) times.push_back(result.query.mean);
    }
  }
  const TimeAxis axis(times, plot_left, plot_right);
  axis.for_each_tick([&](double x, const std::string& label) {
    drawing.line({x, top}, {x, bottom}, grid_colour);
    drawing.text({x, bottom + 14}, label, "middle", colours::faint_ink);
  });

  const double row_height = (bottom - top) / static_cast<double>(maps.size());
  double y = top + row_height / 2;
  for (const MapResult& map : maps) {
    drawing.line({plot_left, y}, {plot_right, y}, grid_colour);
    drawing.text({plot_left - 12, y}, shortened(map.name), "end");
    for (std::size_t series = 0; series < map.methods.size(); ++series) {
      // Staggered, so that equal times do not hide each other.
      const double offset = series % 2 == 0 ? -3 : 3;
      const MethodResult& result = map.methods[series];
      if (result.ran()) drawing.dot({axis.place(result.query.mean), y + offset}, series_colour(series));
    }
    y += row_height;
  }
  for (std::size_t series = 0; series < all_methods.size(); ++series) {
    drawing.legend(top, series, all_methods[series].label);
  }
  return bottom + axis_height;
}

struct GrowthSeries {
  std::string_view label;
  double (*micros)(const GrowthResult&);
};
constexpr std::array<GrowthSeries, 5> growth_series{
    {{"full path, warm", [](const GrowthResult& world) { return world.full_query.mean; }},
     {"first stretch, warm", [](const GrowthResult& world) { return world.first_stretch.mean; }},
     {"open and first query", [](const GrowthResult& world) { return world.first_query_micros; }},
     {"commit, resident", [](const GrowthResult& world) { return world.resident_commit.p50; }},
     {"commit, cold", [](const GrowthResult& world) { return world.cold_commit.p50; }}}};

double draw_growth(Drawing& drawing, const std::vector<GrowthResult>& worlds, double top) {
  drawing.text({20, top + 24}, "Growth with the number of cells", "start", colours::ink, true);
  top += title_height;
  const double bottom = top + growth_height;
  std::vector<double> times;
  for (const GrowthResult& world : worlds) {
    for (const GrowthSeries& series : growth_series) times.push_back(series.micros(world));
  }
  const TimeAxis axis(times, bottom, top);
  axis.for_each_tick([&](double y, const std::string& label) {
    drawing.line({plot_left, y}, {plot_right, y}, grid_colour);
    drawing.text({plot_left - 12, y}, label, "end", colours::faint_ink);
  });

  const double first = std::log(worlds.front().side);
  const double span = std::log(worlds.back().side) - first;
  const auto x_of = [&](const GrowthResult& world) {
    return std::lerp(plot_left + 20, plot_right - 20, span > 0 ? (std::log(world.side) - first) / span : 0.5);
  };
  for (const GrowthResult& world : worlds) {
    const double millions = static_cast<double>(world.cells()) / 1e6;
    drawing.text({x_of(world), bottom + 14}, fixed_text(millions, millions < 1 ? 2 : 0) + " M", "middle",
                 colours::faint_ink);
  }
  for (std::size_t series = 0; series < growth_series.size(); ++series) {
    const auto point = [&](std::size_t i) {
      return Vec2{x_of(worlds[i]), axis.place(growth_series[series].micros(worlds[i]))};
    };
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      if (i + 1 < worlds.size()) drawing.line(point(i), point(i + 1), series_colour(series), 2);
      drawing.dot(point(i), series_colour(series));
    }
    drawing.legend(top, series, growth_series[series].label);
  }
  return bottom + axis_height;
}

}  // namespace

std::string svg_plot(const Results& results) {
  Drawing drawing;
  double bottom = 0;
  if (!results.maps.empty()) bottom = draw_maps(drawing, results.maps, bottom);
  if (!results.growth.empty()) bottom = draw_growth(drawing, results.growth, bottom);
  return drawing.document(bottom);
}

}  // namespace overland::tools::bench
