// What a world may hold, and the checks that keep it so. Each check throws a Failure that says what is wrong.
#pragma once
#include <cstddef>
#include <span>
#include <string>

#include <overland/terrain.hpp>

namespace overland::detail {

inline constexpr std::size_t area_limit = std::size_t{1} << 20;
inline constexpr std::size_t link_limit = std::size_t{1} << 21;
inline constexpr std::size_t seam_limit = std::size_t{1} << 24;
inline constexpr std::int32_t seam_length_limit = 16384;
inline constexpr std::size_t name_limit = 1024;
inline constexpr std::size_t user_data_limit = std::size_t{1} << 20;
inline constexpr std::size_t tile_limit = std::size_t{1} << 24;
inline constexpr std::size_t rebaked_cell_limit = std::size_t{1} << 26;
inline constexpr std::size_t kind_count = 256;
inline constexpr double link_cost_limit = 1e6;

// For messages.
std::string text_of(Cell cell);
std::string text_of(const Rect& rect);
std::string text_of(Position position);

void check_count(std::size_t count, std::size_t limit, const char* things);
// It may be empty, but not of negative size. Every cell must be one where terrain may lie.
void check_rect(const Rect& rect);
void check_link(const Link& link);
void check_edge(CellEdge edge);
void check_seam(const Seam& seam);
void check_placement(const Placement& placement);
void check_kinds(std::span<const KindInfo> kinds);
void check_settings(const GeometrySettings& settings, double cell_size);
// The whole list of a world.
void check_profiles(std::span<const Profile> profiles, std::span<const KindInfo> kinds);

}  // namespace overland::detail
