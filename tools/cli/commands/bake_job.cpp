// Writing a world file for a person at a terminal.
#include "tools/cli/commands/bake_job.hpp"

#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/options/overwrite.hpp"
#include "tools/cli/options/progress_bar.hpp"
#include "tools/cli/output/table.hpp"

namespace overland::tools {

void bake_and_report(const Terrain& terrain, const std::filesystem::path& output, BakeOptions options, Console& console,
                     const Stopwatch& clock) {
  protect_maps(output);
  BakeReport report;
  {
    const InterruptGuard guard;
    ProgressBar bar(console);
    options.progress = bar.callback(&guard);
    report = detail::require(bake(terrain, output, options));
  }
  console.out << plain_text(output.string()) << ": " << count_text(report.chunks)
              << (report.chunks == 1 ? " chunk" : " chunks");
  if (options.update) console.out << " (" << count_text(report.chunks_built) << " rebuilt)";
  console.out << ", " << bytes_text(report.file_bytes) << ", in " << time_text(clock.micros()) << '\n';
}

}  // namespace overland::tools
