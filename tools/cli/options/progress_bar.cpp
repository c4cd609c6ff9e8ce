// Showing how far a long job has come.
#include "tools/cli/options/progress_bar.hpp"

#include <algorithm>
#include <ostream>

#include "tools/cli/output/table.hpp"

namespace overland::tools {

ProgressBar::~ProgressBar() {
  if (width_ > 0) console_.err << '\r' + std::string(width_, ' ') + '\r' << std::flush;
}

void ProgressBar::show(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  constexpr double pause_micros = 100'000;
  constexpr std::size_t length = 30;
  if (!console_.terminal || clock_.micros() < shown_at_micros_ + pause_micros) return;
  shown_at_micros_ = clock_.micros();
  const double share = total == 0 ? 0 : std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
  const auto filled = static_cast<std::size_t>(share * length);
  std::string line = '[' + std::string(filled, '#') + std::string(length - filled, '.') + "] " +
                     std::to_string(static_cast<int>(100 * share)) + "% " + plain_text(stage.substr(0, 40));
  width_ = std::max(width_, line.size());
  line.resize(width_, ' ');
  console_.err << '\r' + line << std::flush;
}

Progress ProgressBar::callback(const InterruptGuard* guard) {
  return [this, guard](std::string_view stage, std::uint64_t done, std::uint64_t total) {
    show(stage, done, total);
    return guard == nullptr || !guard->interrupted();
  };
}

}  // namespace overland::tools
