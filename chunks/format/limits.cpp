// The checks on what callers and files say a world holds.
#include "chunks/format/limits.hpp"

#include <bitset>
#include <cmath>
#include <cstdio>
#include <set>

#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {
namespace {

[[noreturn]] void refuse(std::string why) { throw Failure(ErrorCode::invalid_argument, std::move(why)); }

bool in_range(std::int64_t x, std::int64_t y) { return std::max(std::abs(x), std::abs(y)) <= coordinate_limit; }
bool is_layer(std::int32_t layer) { return layer >= 0 && layer < layer_limit; }

}  // namespace

std::string text_of(Cell cell) {
  return std::to_string(cell.x) + "," + std::to_string(cell.y) +
         (cell.layer != 0 ? " on layer " + std::to_string(cell.layer) : "");
}

std::string text_of(const Rect& rect) {
  return std::to_string(rect.width) + "x" + std::to_string(rect.height) + " at " +
         text_of(Cell{rect.x, rect.y, rect.layer});
}

std::string text_of(Position position) {
  std::array<char, 96> text{};
  std::snprintf(text.data(), text.size(), "%.7g, %.7g at height %.7g", position.x, position.y, position.height);
  return text.data();
}

void check_count(std::size_t count, std::size_t limit, const char* things) {
  if (count > limit) {
    throw Failure(ErrorCode::over_limit,
                  std::to_string(count) + " " + things + " are more than the limit of " + std::to_string(limit));
  }
}

void check_rect(const Rect& rect) {
  if (rect.width < 0 || rect.height < 0) refuse("the rectangle " + text_of(rect) + " has a negative size");
  if (!is_layer(rect.layer)) refuse("the rectangle " + text_of(rect) + " is not on a layer from 0 to 255");
  if (!in_range(rect.x, rect.y) ||
      (!rect.empty() && !in_range(std::int64_t{rect.x} + rect.width - 1, std::int64_t{rect.y} + rect.height - 1)))
    throw Failure(ErrorCode::over_limit, "the rectangle " + text_of(rect) + " is more than a billion cells from zero");
}

void check_link(const Link& link) {
  const auto name = [&] { return "the link from " + text_of(link.from) + " to " + text_of(link.to); };
  for (const Cell end : {link.from, link.to})
    if (!within_limits(end)) refuse(name() + " ends where no terrain can be");
  if (!(link.cost >= 0 && link.cost <= link_cost_limit)) refuse(name() + " must cost from 0 to a million");
}

void check_edge(CellEdge edge) {
  if (edge > CellEdge::south) refuse("an edge must be east or south");
}

void check_seam(const Seam& seam) {
  const auto name = [&] { return "the seam at " + text_of(seam.from); };
  check_edge(seam.edge);
  if (seam.length < 1 || seam.length > seam_length_limit) refuse(name() + " must be from 1 to 16,384 edges long");
  if (!within_limits(seam.from) || !is_layer(seam.to_layer)) refuse(name() + " lies where no terrain can be");
  if (seam.to_layer == seam.from.layer) refuse(name() + " must lead to another layer");
  for (const SeamSide& side : sides_of(seam)) check_rect(side.cells);
}

void check_placement(const Placement& placement) {
  if (!std::isfinite(placement.origin.x) || !std::isfinite(placement.origin.y)) refuse("the origin must be finite");
  if (!std::isfinite(placement.cell_size) || placement.cell_size <= 0) refuse("the cell size must be above 0");
}

void check_kinds(std::span<const KindInfo> kinds) {
  std::bitset<kind_count> seen;
  for (const KindInfo& info : kinds) {
    if (seen[info.kind]) refuse("kind " + std::to_string(info.kind) + " is declared twice");
    seen.set(info.kind);
    check_count(info.name.size(), name_limit, "bytes in the name of a kind");
  }
}

void check_settings(const GeometrySettings& settings, double cell_size) {
  constexpr double far = 1e12;
  const auto within = [](double value, double least, double most, const std::string& rule) {
    if (!(value >= least && value <= most)) refuse(rule);
  };
  within(static_cast<double>(settings.shapes.size()), 1, shape_limit, "there must be from 1 to 8 agent shapes");
  within(settings.cell_height, 1e-6, 1e6, "the cell height must be from a millionth to a million");
  within(settings.min_region_area, 0, far, "the minimum region area must be from 0 to 1e12");
  within(settings.link_spacing, 0, far, "the spacing of links must be from 0 to 1e12");
  check_count(settings.user_data.size(), user_data_limit, "bytes of user data");
  std::set<std::string_view> names;
  for (const AgentShape& shape : settings.shapes) {
    check_count(shape.name.size(), name_limit, "bytes in the name of an agent shape");
    if (shape.name.empty() || !names.insert(shape.name).second) refuse("each agent shape needs a name of its own");
    const std::string whose = "agent \"" + shape.name + "\": ";
    within(shape.radius / cell_size, 0, 127,
           whose + "the radius must be from 0 to 127 cells; a larger one needs a larger cell size");
    within(shape.height, 1e-6, 1e6, whose + "the height must be from a millionth to a million");
    if (!(shape.step >= 0 && shape.step < shape.height))
      refuse(whose + "the step height must be at least 0, and less than the agent height");
    within(shape.slope, 0, 90, whose + "the slope must be from 0 to 90 degrees");
    within(shape.drop / cell_size, 0, 1000, whose + "the drop must be from 0 to 1,000 cells");
    within(shape.jump / cell_size, 0, 256, whose + "the jump must be from 0 to 256 cells");
  }
}

void check_profiles(std::span<const Profile> profiles, std::span<const KindInfo> kinds) {
  check_count(profiles.size(), profile_limit, "profiles");
  std::set<std::string_view> names;
  for (const Profile& profile : profiles) {
    if (profile.name.empty()) refuse("a profile has no name");
    check_count(profile.name.size(), name_limit, "bytes in the name of a profile");
    check_count(profile.costs.size(), kind_count, "costs in a profile");
    if (!names.insert(profile.name).second) refuse("there is already a profile named \"" + profile.name + "\"");
    resolve(profile, kinds);
  }
}

}  // namespace overland::detail
