// The side panel and the status bar.
#include <algorithm>
#include <numeric>
#include <string>

#include "tools/cli/options/values.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/viewer/presentation.hpp"

namespace overland::tools::viewer {
namespace {

constexpr float label_width = 82;
constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
constexpr ImGuiSliderFlags wide_range = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
constexpr Colour heading_colour = rgb(0x7DB1FF);
constexpr Colour error_colour = rgb(0xFCA5A5);

// Names come from users' files, so no text is ever a format or a widget's identity.
void text(const std::string& words, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text)) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextWrapped("%s", plain_text(words).c_str());
  ImGui::PopStyleColor();
}
void note(const std::string& words) { text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled)); }

void heading(const char* title) {
  ImGui::Spacing();
  ImGui::Separator();
  text(title, packed(heading_colour));
}

void hint(const char* words) {
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", words);
}

void swatch(Colour colour) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = ImGui::GetTextLineHeight();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + side, corner.y + side}, packed(colour), 3);
  ImGui::Dummy({side, side});
  ImGui::SameLine();
}

// A drop-down list of the values from 0 up to `count`. `show(value)` draws one of them.
template <class Value, class Show>
void choice(const char* label, Value& value, std::size_t count, Show show) {
  const ImVec2 corner = ImGui::GetCursorPos();
  if (ImGui::BeginCombo(label, "", ImGuiComboFlags_HeightLarge)) {
    for (std::size_t i = 0; i < count; ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (ImGui::Selectable("##row", static_cast<Value>(i) == value)) value = static_cast<Value>(i);
      if (static_cast<Value>(i) == value) ImGui::SetItemDefaultFocus();
      ImGui::SameLine(0, 0);
      show(i);
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  const ImVec2 next = ImGui::GetCursorPos();
  const ImVec2 box = ImGui::GetItemRectMin();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushClipRect(box, {box.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), box.y + ImGui::GetFrameHeight()},
                      true);
  ImGui::SetCursorPos({corner.x + padding.x, corner.y + padding.y});
  show(static_cast<std::size_t>(value));
  ImGui::PopClipRect();
  ImGui::SetCursorPos(next);
}

void one_line(std::string_view words) { ImGui::TextUnformatted(plain_text(words).c_str()); }

bool half_button(const char* label, bool enabled = true) {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(
      label, {(ImGui::GetWindowContentRegionMax().x - style.WindowPadding.x - style.ItemSpacing.x) / 2, 0});
  ImGui::EndDisabled();
  return pressed;
}

std::string kind_name(const WorldInfo& info, Kind kind) {
  const auto named = std::ranges::find(info.kinds, kind, &KindInfo::kind);
  if (named != info.kinds.end() && !named->name.empty()) return named->name;
  return kind == 0 ? "wall" : "kind " + std::to_string(kind);
}

std::vector<Kind> named_kinds_first(const WorldInfo& info) {
  std::vector<Kind> kinds(256);
  std::iota(kinds.begin(), kinds.end(), Kind{0});
  std::stable_partition(kinds.begin(), kinds.end(), [&](Kind kind) {
    return kind <= 1 || std::ranges::find(info.kinds, kind, &KindInfo::kind) != info.kinds.end();
  });
  return kinds;
}

void tool_button(const char* label, Tool tool, Controls& controls) {
  const ImU32 active = ImGui::GetColorU32(ImGuiCol_ButtonActive);
  const bool chosen = controls.tool == tool;
  ImGui::PushStyleColor(ImGuiCol_Button, chosen ? active : ImGui::GetColorU32(ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen ? active : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
  if (half_button(label)) controls.tool = tool;
  ImGui::PopStyleColor(2);
}

void tools_section(Scene& scene) {
  Controls& controls = scene.controls;
  tool_button("Route  (R)", Tool::route, controls);
  ImGui::SameLine();
  tool_button("Brush  (B)", Tool::brush, controls);
  note(controls.tool == Tool::route ? "Click for the start, right-click for the goal. Drag to pan, scroll to zoom."
                                    : "Drag to paint. Right-drag to pan, scroll to zoom.");
  if (scene.info().layers > 1) {
    ImGui::SliderInt("Layer", &controls.layer, 0, scene.info().layers - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
    hint("Key: L");
  }
}

void describe_route(const Scene& scene) {
  if (!scene.route.answer()) return note(scene.route.busy() ? "Searching..." : "No start and goal yet.");
  const auto& [path, micros, trace] = *scene.route.answer();
  std::string status(to_string(path.status()));
  std::ranges::replace(status, '_', ' ');
  if (path.points().empty()) {
    text(path.error().message.empty() ? status : path.error().message, packed(error_colour));
  } else {
    text(status + ", cost " + fixed_text(path.cost(), 1) + ", in " + time_text(micros));
  }
  note(count_text(trace->nodes_expanded) + " expanded, " + count_text(trace->chunks_loaded) + " chunks loaded");
}

void route_section(Scene& scene) {
  Controls& controls = scene.controls;
  const std::vector<Profile>& profiles = scene.info().profiles;
  heading("Route");
  choice("Profile", controls.profile, profiles.size(), [&](std::size_t i) { one_line(profiles[i].name); });
  choice("Algorithm", controls.algorithm, algorithm_names.size(),
         [](std::size_t i) { one_line(name_of(static_cast<Algorithm>(i), algorithm_names)); });
  ImGui::Checkbox("Smooth", &controls.smooth);
  hint("Straight lines at any angle. Key: S");
  ImGui::SameLine();
  ImGui::Checkbox("Nearest", &controls.nearest);
  hint("If the goal is cut off, get as near as possible. Key: N");
  describe_route(scene);
}

void brush_section(Scene& scene) {
  Controls& controls = scene.controls;
  Editor& editor = scene.editor;
  const KindColours colours = kind_colours(scene.info());
  heading("Brush");
  const std::vector<Kind> kinds = named_kinds_first(scene.info());
  auto chosen = static_cast<std::size_t>(std::ranges::find(kinds, controls.brush_kind) - kinds.begin());
  choice("Kind", chosen, kinds.size(), [&](std::size_t i) {
    swatch(colours[kinds[i]]);
    one_line(kind_name(scene.info(), kinds[i]));
  });
  controls.brush_kind = kinds[chosen];
  ImGui::SliderInt("Size", &controls.brush_size, 1, largest_brush, "%d cells", wide_range);
  hint("Keys: [ and ]");
  if (half_button("Undo", editor.can_undo())) editor.undo();
  ImGui::SameLine();
  if (half_button("Save", editor.unsaved() && !editor.save_file().empty())) editor.save();
  if (!scene.repairs.empty()) {
    const Repair& repair = scene.repairs.back().repair;
    const std::size_t chunks = repair.changed_chunks.size();
    note("Repaired " + count_text(chunks) + (chunks == 1 ? " chunk in " : " chunks in ") + time_text(repair.micros));
  }
  if (editor.unsaved() && editor.save_file().empty()) note("Edits are kept only with --save FILE.");
}

void crowd_section(Scene& scene) {
  Controls& controls = scene.controls;
  Herd& herd = scene.herd;
  heading("Crowd");
  ImGui::SliderInt("Agents", &controls.crowd_size, 1, 10'000, "%d", wide_range);
  ImGui::SliderInt("Speed", &controls.crowd_speed, 1, 200, "%d cells/s", wide_range);
  if (half_button("Release  (C)", controls.start && controls.goal)) herd.release(controls);
  ImGui::SameLine();
  if (half_button("Dismiss", !herd.agents().empty())) herd.dismiss();
  if (herd.agents().empty()) return;
  note(count_text(herd.count(AgentState::arrived)) + " of " + count_text(herd.agents().size()) + " arrived, " +
       count_text(herd.count(AgentState::stuck)) + " stuck");
  note(time_text(herd.tick_micros()) + " a tick");
}

void level_switches(Scene& scene) {
  LevelSet& levels = scene.controls.entrance_levels;
  for (int level = 0; level < scene.info().levels; ++level) {
    if (level % 5 != 0) ImGui::SameLine();
    bool shown = levels[static_cast<std::size_t>(level)];
    ImGui::PushStyleColor(ImGuiCol_FrameBg, packed(level_colour(level)));
    ImGui::PushStyleColor(ImGuiCol_CheckMark, packed(colours::paper));
    ImGui::Checkbox(std::to_string(level).c_str(), &shown);
    ImGui::PopStyleColor(2);
    hint("The entrances of this level, once the view is near enough. Level 0 is the chunks.");
    levels[static_cast<std::size_t>(level)] = shown;
  }
}

void overlays_section(Scene& scene) {
  heading("Overlays");
  for (std::size_t i = 0; i < overlay_labels.size(); ++i) {
    ImGui::Checkbox(overlay_labels[i], &scene.controls.overlays[i]);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::GetFontSize());
    ImGui::TextDisabled("%d", static_cast<int>(i) + 1);
    if (static_cast<Overlay>(i) != Overlay::entrances || !scene.controls.overlays[i]) continue;
    ImGui::Indent();
    level_switches(scene);
    ImGui::Unindent();
  }
}

std::string place_text(const Scene& scene) {
  if (!scene.hovered.answer()) {
    const Rect& bounds = scene.info().bounds;
    return std::to_string(bounds.width) + " x " + std::to_string(bounds.height) + " cells";
  }
  const auto& [cell, kind, cost] = *scene.hovered.answer();
  return cell_text(cell) + "   " + kind_name(scene.info(), kind) +
         (cost == blocked ? ", blocked" : ", cost " + std::to_string(cost));
}

void status_bar(const Scene& scene) {
  const double scale = scene.camera.scale();
  const WorldStats stats = scene.world.stats();
  const std::string figures =
      (scene.route.busy()     ? "searching...     "
       : scene.terrain.busy() ? "loading...     "
                              : "") +
      (scale >= 1 ? fixed_text(scale, 1) + " px a cell" : fixed_text(1 / scale, 1) + " cells a px") + "     " +
      bytes_text(stats.resident_bytes) + " of pages     version " + std::to_string(scene.snapshot.version());
  one_line(place_text(scene));
  const float left = ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(figures.c_str()).x;
  if (left < ImGui::GetItemRectSize().x + 2 * ImGui::GetFontSize()) return;
  ImGui::SameLine(left);
  ImGui::TextDisabled("%s", figures.c_str());
}

}  // namespace

void draw_panel(Scene& scene) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width, window.y});
  ImGui::Begin("panel", nullptr, fixed_window);
  ImGui::PushItemWidth(-label_width);
  tools_section(scene);
  for (const std::string& message : scene.errors()) text(message, packed(error_colour));
  route_section(scene);
  overlays_section(scene);
  brush_section(scene);
  crowd_section(scene);
  ImGui::PopItemWidth();
  ImGui::End();

  ImGui::SetNextWindowPos({panel_width, window.y - status_height});
  ImGui::SetNextWindowSize({window.x - panel_width, status_height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, (status_height - ImGui::GetFontSize()) / 2});
  ImGui::Begin("status", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  status_bar(scene);
  ImGui::End();
}

}  // namespace overland::tools::viewer
