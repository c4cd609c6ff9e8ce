// Changing the table of links, and keeping track of the chunks where they end.
#include "runtime/version/link_state.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "chunks/base/failure.hpp"
#include "chunks/format/limits.hpp"

namespace overland::detail {
namespace {

auto position_of(auto& links, LinkId id) {
  const auto found = std::ranges::lower_bound(links, id, {}, &LinkTable::value_type::first);
  return found != links.end() && found->first == id ? found : links.end();
}

}  // namespace

const Link* find_link(const LinkTable& links, LinkId id) {
  const auto found = position_of(links, id);
  return found != links.end() ? &found->second : nullptr;
}

LinkTable baked_links(std::span<const Link> links) {
  LinkTable table;
  table.reserve(links.size());
  for (const Link& link : links) table.emplace_back(static_cast<LinkId>(table.size() + 1), link);
  return table;
}

bool LinkState::may_end_in(const Rect& chunk) const {
  return std::binary_search(ends_->begin(), ends_->end(), End{chunk.layer, chunk_of({chunk.x, chunk.y})});
}

void LinkState::replace(LinkTable table, std::uint64_t stamp) {
  if (table_ && *table_ == table) return;
  // Only new links need sorting, until the ends of those that have gone outnumber the rest.
  const bool afresh = !ends_ || ends_->size() > 4 * table.size();
  std::vector<End> ends = afresh ? std::vector<End>() : *ends_;
  const std::ptrdiff_t known = std::ssize(ends);
  std::size_t old = 0;
  for (const auto& [id, link] : table) {
    while (!afresh && old < table_->size() && (*table_)[old].first < id) ++old;
    const Link* same = !afresh && old < table_->size() ? &(*table_)[old].second : nullptr;
    if (same != nullptr && same->from == link.from && same->to == link.to) continue;
    for (const Cell cell : {link.from, link.to}) ends.push_back({cell.layer, chunk_of(point_of(cell))});
  }
  std::sort(ends.begin() + known, ends.end());
  std::inplace_merge(ends.begin(), ends.begin() + known, ends.end());
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  ends_ = std::make_shared<const std::vector<End>>(std::move(ends));
  table_ = std::make_shared<const LinkTable>(std::move(table));
  stamp_ = stamp;
}

void LinkChanges::add(LinkId id, const Link& link) {
  check_link(link);
  check_count(table_.size() - removed_.size() + 1, link_limit, "links");
  table_.emplace_back(id, link);
}

Link& LinkChanges::existing(LinkId id) {
  const auto found = position_of(table_, id);
  if (found == table_.end() || removed_.contains(id))
    throw Failure(ErrorCode::invalid_argument, "there is no link " + std::to_string(static_cast<std::uint64_t>(id)));
  return found->second;
}

void LinkChanges::enable(LinkId id, bool enabled) { existing(id).enabled = enabled; }

void LinkChanges::remove(LinkId id) {
  existing(id);
  removed_.insert(id);
}

LinkTable LinkChanges::finish() && {
  std::erase_if(table_, [this](const auto& entry) { return removed_.contains(entry.first); });
  return std::move(table_);
}

}  // namespace overland::detail
