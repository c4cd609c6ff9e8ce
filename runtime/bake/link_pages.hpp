// The pages of a world's baked links.
#pragma once
#include <memory>

#include "runtime/bake/page_making.hpp"

namespace overland::detail {

struct BakedLinks {
  // Where the manifest says that they have pages. Without an archive, call `make`.
  BakedLinks(PageCache& cache, const Manifest& manifest, const Archive* archive);

  void make(const std::vector<Link>& links, PageOutput& output) const;

  std::shared_ptr<BasePages> list;
  std::shared_ptr<BasePages> ends;
};

// The blocks of a list of this many, as if they were a row of pages.
std::shared_ptr<const Coverage> coverage_of_links(std::uint64_t count);
// Fills in how many links there are, and the areas that need pages of their ends.
void note_links(Manifest& manifest, const std::vector<Link>& links);

}  // namespace overland::detail
