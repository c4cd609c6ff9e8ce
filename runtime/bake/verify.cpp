// Verifying: every page is read, every graph page is built again, and sample windows are searched independently.
#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include <overland/bake.hpp>

#include "chunks/base/failure.hpp"
#include "chunks/format/page_codec.hpp"
#include "chunks/pages/page_cells.hpp"
#include "runtime/bake/cross_check.hpp"
#include "runtime/bake/page_making.hpp"
#include "runtime/version/access.hpp"
#include "runtime/version/outline.hpp"

namespace overland {
namespace detail {
namespace {

constexpr std::size_t fault_limit = 100;
constexpr std::uint64_t windows_for_each_profile = 8;

class Verifier {
 public:
  Verifier(const Version& version, const Progress& progress)
      : version_(version),
        parts_(version.parts()),
        progress_(progress),
        origin_(parts_.shared->archive ? parts_.shared->archive->origin() + ": " : "") {}

  std::vector<std::string> run() && {
    try {
      check_baked_terrain();
      const Coverage coverage(areas_of(parts_));
      check_graphs(coverage);
      // Searching is pointless on pages that are known to be wrong.
      if (faults_.empty()) check_samples(coverage);
    } catch (const Enough&) {
      faults_.resize(fault_limit);
    }
    return std::move(faults_);
  }

 private:
  struct Enough {};

  // Calls check(key, slot) in parallel. Bad data is a fault; any other Failure ends the verification.
  template <class Check>
  void check_all(std::span<const PageKey> keys, const Check& check) {
    std::vector<std::string> found(keys.size());
    version_.jobs().for_each(keys.size(), [&](std::size_t place, std::size_t slot) {
      try {
        check(keys[place], slot);
      } catch (const Failure& failure) {
        if (failure.error().code != ErrorCode::bad_data) throw;
        found[place] = failure.what();
      }
    });
    for (std::string& fault : found)
      if (!fault.empty() && std::ranges::find(faults_, fault) == faults_.end()) faults_.push_back(std::move(fault));
    if (faults_.size() >= fault_limit) throw Enough{};
  }

  void check_baked_terrain() {
    const BasePages& baked = parts_.terrain.base_pages();
    ProgressMeter meter(progress_, "checking terrain", baked.coverage().count(Level::page));
    std::atomic<std::uint64_t> shares = 0;
    for_each_batch(baked.coverage(), terrain_key(0, {}), meter, [&](std::span<const PageKey> keys) {
      check_all(keys, [&](const PageKey& key, std::size_t) {
        Fetch fetch;
        shares += fingerprint_share(key, terrain_in(baked.fetch(key, fetch)));
      });
    });
    Manifest manifest = parts_.shared->manifest;
    sign(manifest, shares);
    if (faults_.empty() && manifest.fingerprint != parts_.shared->manifest.fingerprint)
      faults_.push_back(origin_ + "the terrain is not the one that the manifest was made for");
  }

  void check_graph_page(const PageKey& key, PageBuilder& builder) const {
    const WorldInfo& info = version_.info();
    Fetch fetch;
    const PagePtr stored = version_.fetch(key, fetch);
    const PagePtr fresh =
        builder.build(version_, {key.sheet, version_.rule(key.sheet.profile), info.moves, info.bounds}, key);
    if (*fresh != (stored ? *stored : blank_page(key.type)))
      throw Failure(ErrorCode::bad_data, origin_ + describe(key) + " is not what a fresh bake gives");
  }

  void check_graphs(const Coverage& coverage) {
    ProgressMeter meter(progress_, "checking the graph", coverage.graph_pages() * parts_.graphs.size());
    std::vector<PageBuilder> builders(version_.jobs().width());
    const auto check = [&](const PageKey& key, std::size_t slot) { check_graph_page(key, builders[slot]); };
    for (std::size_t profile = 0; profile < parts_.graphs.size(); ++profile) {
      for (const PageKey& stage : coverage.graph_stages(static_cast<ProfileId>(profile)))
        for_each_batch(coverage, stage, meter, [&](std::span<const PageKey> keys) { check_all(keys, check); });
      check_all(pages_beyond(coverage, static_cast<ProfileId>(profile)), [&](const PageKey& key, std::size_t) {
        Fetch fetch;
        const PagePtr page = version_.fetch(key, fetch);
        if (page && *page != blank_page(key.type))
          throw Failure(ErrorCode::bad_data, origin_ + describe(key) + " is left where there is no terrain");
      });
    }
  }

  // The pages of a graph that were there before terrain was taken away.
  [[nodiscard]] std::vector<PageKey> pages_beyond(const Coverage& coverage, ProfileId profile) const {
    const PageTable& table = parts_.graph(profile).pages;
    std::vector<PageKey> keys = table.replaced_keys();
    std::erase_if(keys, [&](const PageKey& key) { return coverage.has(key); });
    for (const PageKey& stage : table.base_pages().coverage().graph_stages(profile)) {
      table.base_pages().coverage().for_each(stage, [&](const PageKey& key) {
        if (!coverage.has(key)) keys.push_back(key);
      });
    }
    return keys;
  }

  void check_samples(const Coverage& coverage) {
    const std::uint64_t stride = coverage.count(Level::page) / windows_for_each_profile + 3;
    ProgressMeter meter(progress_, "checking paths", parts_.graphs.size());
    for (std::size_t profile = 0; profile < parts_.graphs.size(); ++profile) {
      std::vector<PageKey> corners;
      std::uint64_t seen = 0;
      coverage.for_each(chunks_key({static_cast<ProfileId>(profile)}, {}), [&](const PageKey& key) {
        if (seen++ % stride == 0) corners.push_back(key);
      });
      check_all(corners, [&](const PageKey& corner, std::size_t) { cross_check(version_, corner); });
      meter.advance(1);
    }
  }

  const Version& version_;
  const VersionParts& parts_;
  const Progress& progress_;
  std::string origin_;
  std::vector<std::string> faults_;
};

}  // namespace
}  // namespace detail

Result<std::vector<std::string>> verify(const Snapshot& snapshot, const Progress& progress) {
  using namespace detail;
  return guarded<Result<std::vector<std::string>>>(
      [&] { return Verifier(*Access::version(snapshot), progress).run(); });
}

}  // namespace overland
