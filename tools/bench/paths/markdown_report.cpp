// The results as Markdown tables.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <span>

#include "tools/bench/paths/reports.hpp"
#include "tools/cli/output/table.hpp"

namespace overland::tools::bench {
namespace {

constexpr const char* no_figure = "n/a";

std::string escaped(std::string_view raw) {
  constexpr std::string_view markup = "\\`*_[]<>|&~$@:";
  const std::string text = plain_text(raw);
  const auto in_word = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool joins_words = text[i] == '_' && i > 0 && in_word(i - 1) && in_word(i + 1);
    if (markup.find(text[i]) != std::string_view::npos && !joins_words) safe += '\\';
    safe += text[i];
  }
  return safe;
}

std::string label_of(Method method) { return escaped(info_of(method).label); }
std::string both(const std::string& first, const std::string& second) { return first + " / " + second; }
std::string memory_text(std::optional<std::uint64_t> bytes) { return bytes ? bytes_text(*bytes) : no_figure; }
std::string mean_and_p99(const Timing& timing) { return both(time_text(timing.mean), time_text(timing.p99)); }
std::string median_and_p99(const Timing& timing) { return both(time_text(timing.p50), time_text(timing.p99)); }

// The first row holds the headings, and the first column text.
std::string table(const std::string& title, const std::vector<Row>& rows) {
  std::string text = "### " + title + "\n\n";
  for (const Row& row : rows) {
    for (const std::string& cell : row) text += "| " + cell + " ";
    text += "|\n";
    if (&row != &rows.front()) continue;
    text += "|---";
    for (std::size_t column = 1; column < row.size(); ++column) text += "|--:";
    text += "|\n";
  }
  return text + "\n";
}

using Figure = std::function<std::string(const MethodResult&)>;

// A row for each map and a column for each method.
std::vector<Row> by_method(const Results& results, std::span<const Method> methods, const Figure& figure) {
  std::vector<Row> rows{{"map"}};
  for (const Method method : methods) rows.front().push_back(label_of(method));
  for (const MapResult& map : results.maps) {
    Row& row = rows.emplace_back(Row{escaped(map.name)});
    for (const Method method : methods) row.push_back(map.of(method).ran() ? figure(map.of(method)) : no_figure);
  }
  return rows;
}

Row relative_times(const Results& results) {
  Row row{"times overland's, geometric mean"};
  for (const MethodInfo& info : all_methods) {
    double logs = 0;
    int count = 0;
    for (const MapResult& map : results.maps) {
      if (!map.of(info.method).ran() || !map.of(Method::hierarchy).ran()) continue;
      logs += std::log(map.of(info.method).query.mean / map.of(Method::hierarchy).query.mean);
      ++count;
    }
    row.push_back(count > 0 ? fixed_text(std::exp(logs / count), 2) : no_figure);
  }
  return row;
}

std::string workload_table(const Results& results) {
  std::vector<Row> rows{{"map", "cells", "queries", "from"}};
  for (const MapResult& map : results.maps) {
    rows.push_back({escaped(map.name), std::to_string(map.bounds.width) + " x " + std::to_string(map.bounds.height),
                    count_text(map.queries), map.from_scenario ? "scenario" : "seed " + std::to_string(results.seed)});
  }
  return table("Maps", rows);
}

std::string misses_of(const MethodResult& result) {
  std::string text;
  const auto add = [&](std::size_t count, const char* what) {
    if (count > 0) text += (text.empty() ? "" : ", ") + count_text(count) + what;
  };
  add(result.failed, " failed");
  add(result.partial, " partial");
  add(result.through_walls, " through walls");
  return text;
}

std::string excess_and_misses(const MethodResult& result) {
  const std::string misses = misses_of(result);
  return (result.excess ? both(fixed_text(result.excess->mean, 2), fixed_text(result.excess->worst, 2)) : no_figure) +
         (misses.empty() ? "" : " (" + misses + ")");
}

std::string comparison_tables(const Results& results) {
  std::array<Method, all_methods.size()> every{};
  std::ranges::transform(all_methods, every.begin(), &MethodInfo::method);
  constexpr std::array inexact{Method::hierarchy, Method::smoothed, Method::detour, Method::detour_simplified};
  constexpr std::array baking{Method::hierarchy, Method::detour, Method::detour_simplified};

  std::vector<Row> times = by_method(results, every, [](const MethodResult& run) { return mean_and_p99(run.query); });
  times.push_back(relative_times(results));
  const Figure bake = [](const MethodResult& run) {
    return both(time_text(run.bake.value().micros), bytes_text(run.bake.value().bytes));
  };
  const Figure repair = [](const MethodResult& run) { return median_and_p99(run.repair.value()); };
  const Figure memory = [](const MethodResult& run) { return memory_text(run.heap_bytes); };
  return workload_table(results) + table("Full path: mean / p99", times) +
         table("Excess over the grid's optimum, in percent: mean / worst",
               by_method(results, inexact, excess_and_misses)) +
         table("Bake: time / size", by_method(results, baking, bake)) +
         table("Repair of one cell: median / p99", by_method(results, baking, repair)) +
         table("Memory, with the whole map loaded", by_method(results, every, memory));
}

std::string omissions(const Results& results) {
  std::string text;
  for (const MapResult& map : results.maps) {
    for (const MethodInfo& info : all_methods) {
      if (map.of(info.method).ran()) continue;
      text +=
          "- " + escaped(map.name) + ", " + label_of(info.method) + ": " + escaped(map.of(info.method).refusal) + "\n";
    }
  }
  for (const SkippedMap& map : results.skipped) text += "- " + escaped(map.name) + ": " + escaped(map.cause) + "\n";
  return text.empty() ? text : "### Not measured\n\n" + text + "\n";
}

std::string growth_tables(const Results& results) {
  std::vector<Row> speed{{"cells", "bake", "bytes a cell", "open and first query", "full path: mean / p99",
                          "first stretch: mean / p99", "commit, resident: median / p99", "commit, cold: median / p99"}};
  std::vector<Row> budget{{"cells", "full path: mean / p99", "peak of pages", "peak of heap", "same paths"}};
  for (const GrowthResult& world : results.growth) {
    speed.push_back({count_text(world.cells()),
                     time_text(world.bake.micros) + " on " + std::to_string(world.bake_threads) +
                         (world.bake_threads == 1 ? " thread" : " threads") + (world.reused ? ", earlier" : ""),
                     fixed_text(static_cast<double>(world.bake.bytes) / static_cast<double>(world.cells()), 3),
                     time_text(world.first_query_micros), mean_and_p99(world.full_query),
                     mean_and_p99(world.first_stretch), median_and_p99(world.resident_commit),
                     median_and_p99(world.cold_commit)});
    budget.push_back({count_text(world.cells()), mean_and_p99(world.budget.query),
                      bytes_text(world.budget.peak_page_bytes), memory_text(world.budget.peak_heap_bytes),
                      count_text(world.budget.same_paths) + " of " + count_text(world.queries)});
  }
  return table("Growth, on generated continents", speed) +
         table("The same queries from cold, under a budget of " + bytes_text(results.budget_bytes), budget);
}

std::string furnished_tables(const Results& results) {
  std::string text;
  for (const FurnishedMap& map : results.furnished) {
    std::vector<Row> rows{
        {"with", "full path", "times the bare map's", "first stretch", "excess in percent: mean / worst", "of paths"}};
    for (const FurnishedResult& scene : map.scenes) {
      rows.push_back(
          {scene.name, time_text(scene.full_micros), fixed_text(scene.full_micros / scene.bare_micros, 2),
           time_text(scene.first_stretch_micros),
           scene.rated > 0 ? both(fixed_text(scene.excess.mean, 2), fixed_text(scene.excess.worst, 2)) : no_figure,
           count_text(scene.rated)});
    }
    text += table(escaped(map.name) + ", furnished", rows);
  }
  return text;
}

}  // namespace

std::string markdown_report(const Results& results) {
  return (results.maps.empty() ? "" : comparison_tables(results)) + furnished_tables(results) + omissions(results) +
         (results.growth.empty() ? "" : growth_tables(results));
}

}  // namespace overland::tools::bench
