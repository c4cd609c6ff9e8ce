// Summing up a list of measurements.
#pragma once
#include <algorithm>
#include <numeric>
#include <vector>

#include "tools/cli/output/json_writer.hpp"

namespace overland::tools {

// Percentiles are by nearest rank, so each is one of the samples. With no samples, everything is 0.
struct Distribution {
  std::size_t count = 0;
  double mean = 0;
  double p50 = 0;
  double p90 = 0;
  double p99 = 0;
  double max = 0;

  static Distribution of(std::vector<double> samples) {
    if (samples.empty()) return {};
    std::ranges::sort(samples);
    const auto rank = [&](std::size_t percent) { return samples[(samples.size() * percent + 99) / 100 - 1]; };
    const double sum = std::accumulate(samples.begin(), samples.end(), 0.0);
    return {samples.size(), sum / static_cast<double>(samples.size()), rank(50), rank(90), rank(99), samples.back()};
  }

  void write(JsonWriter& json) const {
    json.begin_object().field("count", count);
    if (count > 0) json.field("mean", mean).field("p50", p50).field("p90", p90).field("p99", p99).field("max", max);
    json.end_object();
  }
};

}  // namespace overland::tools
