// Small worlds with crowds that have their orders, for tests, `simulate` and the viewer.
#pragma once
#include <array>
#include <cstdint>
#include <string_view>

#include <overland/crowd.hpp>

namespace overland::tools {

enum class CrowdScene : std::uint8_t { choke, crossing, siege, tower, march };
inline constexpr std::array<std::string_view, 5> crowd_scene_names{"choke", "crossing", "siege", "tower", "march"};

Terrain terrain_for(CrowdScene scene);
// The world must be of the scene's terrain. Nobody squeezes. Throws a Failure.
Crowd crowd_for(CrowdScene scene, const World& world, Schedule schedule = Schedule::lockstep);

}  // namespace overland::tools
