// Turns SDL's events into changes of the camera and the controls.
#include "tools/viewer/input.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cli/options/values.hpp"

namespace overland::tools::viewer {
namespace {

constexpr double click_slack_pixels = 4;
constexpr double marker_pixels = 10;
constexpr double wheel_factor = 1.3;
constexpr double arrow_pixels = 100;

double distance(Pixel a, Pixel b) { return std::hypot(a.x - b.x, a.y - b.y); }

template <class Value>
void step_around(Value& value, std::size_t count, bool backward) {
  if (count > 0) value = static_cast<Value>((static_cast<std::size_t>(value) + (backward ? count - 1 : 1)) % count);
}

bool move_camera(Camera& camera, SDL_Keycode key) {
  const int right = static_cast<int>(key == SDLK_RIGHT) - static_cast<int>(key == SDLK_LEFT);
  const int down = static_cast<int>(key == SDLK_DOWN) - static_cast<int>(key == SDLK_UP);
  if (right != 0 || down != 0) {
    camera.pan(right * arrow_pixels, down * arrow_pixels);
  } else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS) {
    camera.zoom(2, camera.middle());
  } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
    camera.zoom(0.5, camera.middle());
  } else if (key == SDLK_f || key == SDLK_HOME) {
    camera.fit();
  } else {
    return false;
  }
  return true;
}

}  // namespace

void Input::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT:
      quit_ = true;
      break;
    case SDL_MOUSEMOTION:
      move_to({static_cast<double>(event.motion.x), static_cast<double>(event.motion.y)});
      break;
    case SDL_MOUSEBUTTONDOWN:
      move_to({static_cast<double>(event.button.x), static_cast<double>(event.button.y)});
      press(event.button.button);
      break;
    case SDL_MOUSEBUTTONUP:
      release(event.button.button);
      break;
    case SDL_MOUSEWHEEL:
      if (on_map()) scene_->camera.zoom(std::pow(wheel_factor, event.wheel.preciseY), mouse_);
      break;
    case SDL_KEYDOWN:
      if (!ImGui::GetIO().WantTextInput) type(event.key.keysym);
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && drag_ == Drag::none) mouse_ = {-1, -1};
      break;
    default:
      break;
  }
  scene_->controls.hover = on_map() ? std::optional(cell_under_mouse()) : std::nullopt;
}

bool Input::on_map() const {
  return scene_->camera.shows(mouse_) && !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

bool Input::on_marker(const std::optional<Cell>& cell) const {
  return cell && cell->layer == scene_->controls.layer &&
         distance(scene_->camera.pixel_of(centre_of(*cell)), mouse_) <= marker_pixels;
}

Cell Input::cell_under_mouse() const { return scene_->camera.cell_at(mouse_, scene_->controls.layer); }

void Input::press(std::uint8_t button) {
  if (drag_ != Drag::none || !on_map()) return;
  Controls& controls = scene_->controls;
  drag_button_ = button;
  pressed_at_ = mouse_;
  if (controls.tool == Tool::brush && button == SDL_BUTTON_LEFT) {
    drag_ = Drag::brush;
    scene_->editor.begin_stroke();
    scene_->editor.paint(controls, cell_under_mouse(), cell_under_mouse());
  } else if (controls.tool == Tool::route && button == SDL_BUTTON_LEFT) {
    drag_ = on_marker(controls.goal) ? Drag::goal : on_marker(controls.start) ? Drag::start : Drag::press;
  } else if (controls.tool == Tool::route && button == SDL_BUTTON_RIGHT) {
    drag_ = Drag::goal;
    controls.goal = cell_under_mouse();
  } else {
    drag_ = Drag::pan;
  }
}

void Input::move_to(Pixel pixel) {
  const Cell from = cell_under_mouse();
  Pixel before = std::exchange(mouse_, pixel);
  if (drag_ == Drag::press && distance(pixel, pressed_at_) > click_slack_pixels) {
    drag_ = Drag::pan;
    before = pressed_at_;
  }
  if (drag_ == Drag::pan) scene_->camera.pan(before.x - pixel.x, before.y - pixel.y);
  if (drag_ == Drag::start) scene_->controls.start = cell_under_mouse();
  if (drag_ == Drag::goal) scene_->controls.goal = cell_under_mouse();
  if (drag_ == Drag::brush && from != cell_under_mouse()) {
    scene_->editor.paint(scene_->controls, from, cell_under_mouse());
  }
}

void Input::release(std::uint8_t button) {
  if (button != drag_button_) return;
  if (std::exchange(drag_, Drag::none) != Drag::press) return;
  // The first two clicks make a route even for someone with one button.
  Controls& controls = scene_->controls;
  (controls.start && !controls.goal ? controls.goal : controls.start) = cell_under_mouse();
}

void Input::type_with_control(SDL_Keycode key) {
  if (key == SDLK_z) scene_->editor.undo();
  if (key == SDLK_s) scene_->editor.save();
  if (key == SDLK_q) quit_ = true;
}

void Input::type(const SDL_Keysym& key) {
  if ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) return type_with_control(key.sym);
  if (move_camera(scene_->camera, key.sym)) return;
  Controls& controls = scene_->controls;
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  if (const auto digit = static_cast<std::size_t>(key.scancode - SDL_SCANCODE_1); digit < controls.overlays.size()) {
    controls.overlays[digit] = !controls.overlays[digit];
  }
  switch (key.sym) {
    case SDLK_r:
      controls.tool = Tool::route;
      break;
    case SDLK_b:
      controls.tool = Tool::brush;
      break;
    case SDLK_LEFTBRACKET:
      controls.brush_size = std::max(controls.brush_size / 2, 1);
      break;
    case SDLK_RIGHTBRACKET:
      controls.brush_size = std::min(controls.brush_size * 2, largest_brush);
      break;
    case SDLK_a:
      step_around(controls.algorithm, algorithm_names.size(), shift);
      break;
    case SDLK_p:
      step_around(controls.profile, scene_->info().profiles.size(), shift);
      break;
    case SDLK_l:
      step_around(controls.layer, static_cast<std::size_t>(scene_->info().layers), shift);
      break;
    case SDLK_s:
      controls.smooth = !controls.smooth;
      break;
    case SDLK_n:
      controls.nearest = !controls.nearest;
      break;
    case SDLK_c:
      scene_->herd.release(controls);
      break;
    case SDLK_ESCAPE:
      controls.start = controls.goal = std::nullopt;
      scene_->herd.dismiss();
      break;
    default:
      break;
  }
}

}  // namespace overland::tools::viewer
