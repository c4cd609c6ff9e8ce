// The figures of `overland bench`, as a table and as JSON.
#pragma once
#include <iosfwd>
#include <span>
#include <string>

#include "tools/cli/protocol/replay.hpp"

namespace overland::tools {

struct BenchResult {
  std::string name;
  Reference reference = Reference::none;
  Measurements measured;
};

void print_bench_table(std::ostream& out, std::span<const BenchResult> results);
void print_bench_json(std::ostream& out, std::span<const BenchResult> results);

}  // namespace overland::tools
