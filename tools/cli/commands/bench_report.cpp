// The figures of `overland bench`.
#include "tools/cli/commands/bench_report.hpp"

#include <ostream>

#include "tools/cli/options/values.hpp"
#include "tools/cli/output/distribution.hpp"
#include "tools/cli/output/table.hpp"

namespace overland::tools {
namespace {

constexpr std::array<Named<Reference>, 3> reference_names{
    {{"none", Reference::none}, {"published", Reference::published}, {"optimal", Reference::optimal}}};

std::string percent_text(double percent) { return fixed_text(percent, 2) + '%'; }

void add_row(std::vector<Row>& rows, const char* name, const std::vector<double>& samples,
             std::string (*text)(double)) {
  if (samples.empty()) return;
  const Distribution all = Distribution::of(samples);
  rows.push_back(
      {name, count_text(all.count), text(all.mean), text(all.p50), text(all.p90), text(all.p99), text(all.max)});
}

void print_result(std::ostream& out, const BenchResult& result) {
  const Measurements& measured = result.measured;
  out << plain_text(result.name) << ": " << count_text(measured.queries()) << " queries";
  if (measured.skipped > 0) out << ", " << count_text(measured.skipped) << " skipped for a blocked end";
  if (result.reference != Reference::none)
    out << "; excess is over the " << name_of(result.reference, reference_names) << " lengths";
  out << '\n';
  if (measured.disagreements > 0)
    out << "  " << count_text(measured.disagreements) << " disagree with them on whether there is a path\n";
  std::vector<Row> rows{{"", "count", "mean", "p50", "p90", "p99", "max"}};
  add_row(rows, "  path", measured.path_micros, time_text);
  add_row(rows, "  no path", measured.no_path_micros, time_text);
  add_row(rows, "  commit", measured.commit_micros, time_text);
  add_row(rows, "  excess", measured.excess_percent, percent_text);
  print_table(out, rows);
  out << "  pages took at most " << bytes_text(measured.memory.peak_resident_bytes) << "; "
      << count_text(measured.memory.chunk_loads) << " chunk loads, " << count_text(measured.memory.evictions)
      << " evictions\n";
}

}  // namespace

void print_bench_table(std::ostream& out, std::span<const BenchResult> results) {
  for (const BenchResult& result : results) {
    if (&result != results.data()) out << '\n';
    print_result(out, result);
  }
}

void print_bench_json(std::ostream& out, std::span<const BenchResult> results) {
  JsonWriter json;
  json.begin_object().key("scenarios").begin_array();
  for (const auto& [name, reference, measured] : results) {
    json.begin_object().field("name", name).field("queries", measured.queries()).field("skipped", measured.skipped);
    json.field("reference", name_of(reference, reference_names));
    if (reference != Reference::none) json.field("disagreements", measured.disagreements);
    Distribution::of(measured.path_micros).write(json.key("path_micros"));
    Distribution::of(measured.no_path_micros).write(json.key("no_path_micros"));
    Distribution::of(measured.commit_micros).write(json.key("commit_micros"));
    Distribution::of(measured.excess_percent).write(json.key("excess_percent"));
    json.field("peak_resident_bytes", measured.memory.peak_resident_bytes);
    json.field("chunk_loads", measured.memory.chunk_loads).field("evictions", measured.memory.evictions).end_object();
  }
  out << json.end_array().end_object().text() << '\n';
}

}  // namespace overland::tools
