// Baking: terrain and link pages, then each profile's graph, then the manifest, into a file that is renamed at the end.
#include <atomic>

#include <overland/bake.hpp>

#include "chunks/base/failure.hpp"
#include "chunks/format/page_codec.hpp"
#include "chunks/pages/page_cells.hpp"
#include "chunks/storage/staged_file.hpp"
#include "runtime/bake/earlier_bake.hpp"
#include "runtime/bake/link_pages.hpp"
#include "runtime/bake/page_making.hpp"

namespace overland {
namespace detail {
namespace {

// Pages just made stay in this much memory for the next stage. The rest are read back from the file.
constexpr std::size_t bake_cache_bytes = std::size_t{48} << 20;

// Seals pages in parallel, and writes them in the order of their keys, so that the bytes never depend on timing.
class FileOutput final : public PageOutput {
 public:
  FileOutput(RecordFile& file, const Rect& bounds, EarlierBake* earlier)
      : file_(file), bounds_(bounds), earlier_(earlier) {}

  bool reuse(std::size_t place, const PageKey& key) override {
    return earlier_ != nullptr && earlier_->reuse(key, records_[place]);
  }

  void add(std::size_t place, const PageKey& key, const Page& page) override {
    records_[place] = seal_page(codec_, key, page);
    if (key.type == PageType::chunks) chunks_built_ += chunks_in(key);
    if (key.type == PageType::terrain && earlier_ != nullptr)
      earlier_->compare(key, std::get<TerrainPage>(page), records_[place]);
  }

  void end_batch(std::span<const PageKey> keys) override {
    for (std::size_t place = 0; place < keys.size(); ++place) {
      file_.write(name_of(keys[place]), std::exchange(records_[place], {}));
      if (keys[place].type == PageType::chunks) chunks_written_ += chunks_in(keys[place]);
    }
  }

  BakeReport finish(const Manifest& manifest) {
    file_.write(manifest_name,
                seal_manifest(codec_, manifest.format(), [&](Writer& out) { write_manifest(out, manifest); }));
    file_.set_format(manifest.format());
    return {.chunks = chunks_written_, .chunks_built = chunks_built_};
  }

 private:
  [[nodiscard]] std::uint64_t chunks_in(const PageKey& key) const {
    return static_cast<std::uint64_t>(clusters_over(overlap(rect_of(key), bounds_), Level::chunk).size());
  }

  RecordFile& file_;
  Rect bounds_;
  EarlierBake* earlier_;
  RecordCodec codec_;
  std::vector<Bytes> records_{batch_limit};
  std::uint64_t chunks_written_ = 0;
  std::atomic<std::uint64_t> chunks_built_ = 0;
};

BakeReport write_world(const Terrain& terrain, Manifest& manifest, const BakeOptions& options, RecordFile& file,
                       std::unique_ptr<EarlierBake> earlier) {
  const auto coverage = std::make_shared<const Coverage>(manifest.areas, manifest.features.arcs());
  const JobPool jobs(options.threads);
  const Archive written(file.origin(), [&](std::string_view name, Bytes& record) { return file.read(name, record); });
  PageCache cache({.budget = bake_cache_bytes, .strict = false});
  FileOutput output(file, coverage->bounds(), earlier.get());

  const auto cells = std::make_shared<BasePages>(cache, coverage, &written);
  make_terrain(terrain, manifest, jobs, options.progress, *cells, output);
  const BakedLinks links(cache, manifest, &written);
  links.make(terrain.links, output);

  ProgressMeter meter(options.progress, graph_stage, coverage->graph_pages() * manifest.profiles.size());
  for (std::size_t index = 0; index < manifest.profiles.size(); ++index) {
    const auto profile = static_cast<ProfileId>(index);
    if (earlier) earlier->turn_to(profile, *coverage);
    BasePages graph(cache, coverage, &written);
    const GraphSpec spec{profile, resolve(manifest.profiles[index], manifest.kinds), manifest.moves, coverage->bounds(),
                         coverage->layers()};
    make_graph({PageTable(cells), PageTable(links.ends), manifest.features}, spec, jobs, meter, graph, output);
  }
  return output.finish(manifest);
}

}  // namespace
}  // namespace detail

Result<BakeReport> bake(const Terrain& terrain, const std::filesystem::path& file, const BakeOptions& options) {
  using namespace detail;
  return guarded<Result<BakeReport>>([&] {
    Manifest manifest = manifest_of(terrain);
    note_links(manifest, terrain.links);
    StagedFile staged(file, FileRole::world);
    BakeReport report = write_world(terrain, manifest, options, staged.records(),
                                    options.update ? EarlierBake::open(file, manifest, terrain.links) : nullptr);
    report.file_bytes = staged.publish();
    return report;
  });
}

}  // namespace overland
