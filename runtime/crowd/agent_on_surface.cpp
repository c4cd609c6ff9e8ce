// An agent of a crowd in the game's units, and on ground that is baked again beneath it.
#include "runtime/crowd/crowd_agent.hpp"
#include "runtime/version/floors.hpp"

namespace overland::detail {
namespace {

Surface surface_for(CellReader& cells, ProfileId profile) { return {cells.version(), cells.grounds(profile)}; }

Vec2 centre_in_cells(const Surface& surface, Footing place) {
  return {place.point.x + surface.to_centre(), place.point.y + surface.to_centre()};
}

}  // namespace

AgentOptions options_in_cells(CellReader& cells, const SurfaceAgentOptions& options) {
  const ProfileId profile = options.follow.walker.profile;
  const Surface surface = surface_for(cells, profile);
  const WorldInfo& info = surface.info();
  const Footing place = surface.stand_at(options.position, options.extents, "the agent's position");
  const Profile& walker = info.profiles[static_cast<std::size_t>(profile)];
  const bool has_shape = info.geometry && walker.size == 1 && walker.shape < std::ssize(info.geometry->shapes);
  const double own_radius = has_shape ? info.geometry->shapes[walker.shape].radius / info.placement.cell_size : 0;
  return {
      .position = centre_in_cells(surface, place),
      .layer = place.layer,
      .speed = options.speed / info.placement.cell_size,
      .radius = options.radius == 0 ? std::min(own_radius, radius_limit) : options.radius / info.placement.cell_size,
      .follow = options.follow};
}

Footing CrowdAgent::footing() const {
  return {{stance_.cell.x + double{stance_.offset.x}, stance_.cell.y + double{stance_.offset.y}}, stance_.cell.layer};
}

void CrowdAgent::place_at(CellReader& cells, Position position, const SnapExtents& extents) {
  const Surface surface = surface_for(cells, profile());
  const Footing found = surface.stand_at(position, extents, "the agent's position");
  place(cells, centre_in_cells(surface, found), found.layer);
}

void CrowdAgent::go_to_position(CellReader& cells, Position target, const SnapExtents& extents) {
  const Surface surface = surface_for(cells, profile());
  if (!replanner_.options().nearest) return go_to(surface.stand_at(target, extents, "the target").cell());
  if (const std::optional<Footing> found = surface.snap(target, extents)) return go_to(found->cell());
  const Point under = cell_under(surface.point_of(target));
  go_to(cell_of(under, surface.info().has_heights ? nearest_floor(cells, under, target.height) : stance_.cell.layer));
}

SurfaceAgent CrowdAgent::describe_on(CellReader& cells, AgentId id) const {
  const Surface surface = surface_for(cells, profile());
  const Placement& placement = surface.info().placement;
  const Agent agent = describe(id);
  const Footing far_end{centre_of(point_of(guidance_.next)), guidance_.next.layer};
  return {.id = id,
          .state = agent.state,
          .path = agent.path,
          .position = surface.describe(footing()).position,
          .velocity = {agent.velocity.x * placement.cell_size,
                       agent.velocity.y * (placement.y_up ? -placement.cell_size : placement.cell_size)},
          .radius = agent.radius * placement.cell_size,
          .link = agent.link,
          .tag = agent.tag,
          .link_end = agent.state == AgentState::at_link ? surface.describe(far_end).position : Position{}};
}

void CrowdAgent::keep_to_floor(CellReader& before, CellReader& now) {
  const Surface surface = surface_for(now, profile());
  const auto followed = [&](Footing place) -> std::optional<Footing> {
    const Cell cell = place.cell();
    const PageKey page = terrain_key(cell.layer, cluster_of(point_of(cell), Level::page));
    if (!now.version().changed_since(page, before.version().number())) return std::nullopt;
    const float height = height_of(before.view(), cell);
    const bool as_before =
        height == height_of(now.view(), cell) && surface.grounds().open(cell) == before.grounds(profile()).open(cell);
    return as_before ? std::nullopt : regain_ground(surface, place.point, height);
  };
  if (const std::optional<Footing> place = followed(footing())) stand_at(now, *place);
  const std::optional<Cell> target = replanner_.target();
  if (const auto place = target ? followed({centre_of(point_of(*target)), target->layer}) : std::nullopt)
    go_to(place->cell());
}

void CrowdAgent::stand_at(CellReader& cells, Footing place) {
  const Cell cell = place.cell();
  stand_on(stance_at(cells, profile(), cell,
                     {static_cast<float>(place.point.x - cell.x), static_cast<float>(place.point.y - cell.y)}));
}

}  // namespace overland::detail
