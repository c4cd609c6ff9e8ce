// What the mouse and the keys do on the map.
#pragma once
#include <SDL_events.h>

#include <cstdint>

#include "tools/viewer/scene.hpp"

namespace overland::tools::viewer {

// It reads events, not the state at each frame, so that a quick click or stroke lands where it was made.
class Input {
 public:
  explicit Input(Scene& scene) : scene_(&scene) {}

  void handle(const SDL_Event& event);
  [[nodiscard]] bool wants_to_quit() const { return quit_; }

 private:
  // A press becomes a pan once it moves, and is a click if it does not.
  enum class Drag : std::uint8_t { none, press, pan, start, goal, brush };

  void press(std::uint8_t button);
  void move_to(Pixel pixel);
  void release(std::uint8_t button);
  void type(const SDL_Keysym& key);
  void type_with_control(SDL_Keycode key);
  [[nodiscard]] bool on_map() const;
  [[nodiscard]] bool on_marker(const std::optional<Cell>& cell) const;
  [[nodiscard]] Cell cell_under_mouse() const;

  Scene* scene_;
  Pixel mouse_{-1, -1};
  Pixel pressed_at_;
  Drag drag_ = Drag::none;
  std::uint8_t drag_button_ = 0;
  bool quit_ = false;
};

}  // namespace overland::tools::viewer
