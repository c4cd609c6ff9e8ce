// The window, with SDL, OpenGL and Dear ImGui set up for as long as it lives, and its textures.
#pragma once
#include <imgui.h>

#include <memory>
#include <span>
#include <string>

#include "tools/picture/palette.hpp"

struct SDL_Window;

namespace overland::tools::viewer {

class Window {
 public:
  // Throws a Failure if there is no display, or no OpenGL 3.
  Window(const std::string& title, int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  void begin_frame();
  void end_frame();

 private:
  struct Video {
    Video();
    ~Video();
  };

  Video video_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<void, void (*)(void*)> context_;
};

// A square picture on the graphics card. It must not outlive the window.
class Texture {
 public:
  Texture(std::span<const Colour> pixels, int side);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  [[nodiscard]] ImTextureID id() const;

 private:
  unsigned name_ = 0;
};

constexpr ImU32 packed(Colour colour) { return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha); }
constexpr Colour with_alpha(Colour colour, std::uint8_t alpha) {
  return {colour.red, colour.green, colour.blue, alpha};
}

}  // namespace overland::tools::viewer
