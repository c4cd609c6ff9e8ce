// The results of a run, in three forms. In each, a map's name stays text whatever it holds.
#pragma once
#include <string>

#include "tools/bench/paths/results.hpp"

namespace overland::tools::bench {

std::string markdown_report(const Results& results);
std::string json_report(const Results& results);
std::string svg_plot(const Results& results);

}  // namespace overland::tools::bench
