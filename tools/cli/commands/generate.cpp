// overland generate: a world or a map from a seed.
#include "tools/generate/generate.hpp"

#include <ostream>

#include "tools/cli/commands/bake_job.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/options/overwrite.hpp"
#include "tools/cli/options/progress_bar.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/import/map_writer.hpp"

namespace overland::tools {
namespace {

constexpr std::array<Named<Generator>, 4> generator_names{{{"random", Generator::random},
                                                           {"maze", Generator::maze},
                                                           {"rooms", Generator::rooms},
                                                           {"continent", Generator::continent}}};

class GenerateCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.choice("KIND", "", "random, maze, rooms or continent", generate_.generator, generator_names).required =
        true;
    Option& output = options.file(
        "-o,--output", "FILE", "The file to write (required): a map if it ends in .map or .pgm, else a world", output_);
    output.required = true;
    options.value("--size", "WxH", "In cells (default 1024x1024)", [this](std::string_view text) {
      const Rect extent = parse_extent(text);
      generate_.width = extent.width;
      generate_.height = extent.height;
    });
    options.number("--seed", "N", "The same seed gives the same terrain (default 1)", generate_.seed, 0, UINT64_MAX);
    options.parsed("--density", "D",
                   "From 0 to 1: the share of blocked cells (random, 0.3), of walls that stand (maze, 1) or of spare "
                   "doors that are shut (rooms, 0.5), or how rugged the land is (continent, 0.5)",
                   generate_.density, [](std::string_view text) { return parse_real(text, 0, 1); });
    options.parsed("--feature-size", "CELLS", "The side of a block (random, 1), corridor (maze, 1) or room (rooms, 15)",
                   generate_.feature_size,
                   [](std::string_view text) { return parse_number(text, 1, coordinate_limit); });
    declare_threads(options, bake_.threads);
    map_.declare_rules(options);
    options.example("generate continent --size 4096x4096 --seed 7 -o land.world");
    options.example("generate random --size 512x512 --density 0.25 -o noise.map");
  }

  Exit run(Console& console) override {
    protect(map_.profiles_file(), output_);
    Terrain terrain = generate_terrain(generate_);
    map_.apply_rules(terrain);
    if (!is_map_name(output_)) {
      bake_and_report(terrain, output_, bake_, console);
      return Exit::done;
    }
    {
      const InterruptGuard guard;
      ProgressBar bar(console);
      write_map(terrain, output_, bar.callback(&guard));
    }
    console.out << plain_text(output_.string()) << ": a map of " << generate_.width << 'x' << generate_.height
                << " cells\n";
    return Exit::done;
  }

 private:
  GenerateOptions generate_;
  std::filesystem::path output_;
  BakeOptions bake_;
  MapSource map_;
};

}  // namespace

std::unique_ptr<Command> make_generate() { return std::make_unique<GenerateCommand>(); }

}  // namespace overland::tools
