// The three ways in which a scene is shown.
#pragma once
#include <string>

#include "tools/viewer/scene.hpp"

namespace overland::tools::viewer {

// The panel is at the left of the window, and the status bar under the map.
inline constexpr float panel_width = 280;
inline constexpr float status_height = 28;

void draw_map(const Scene& scene);
// Its widgets change the controls.
void draw_panel(Scene& scene);
// One line of JSON, for scripts that drive the viewer.
std::string state_json(const Scene& scene);

}  // namespace overland::tools::viewer
