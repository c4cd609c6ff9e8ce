// Starts and stops SDL, OpenGL and Dear ImGui, and sets the look of the panel.
#include "tools/viewer/window.hpp"

#include <SDL.h>
#include <SDL_opengl.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string_view>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools::viewer {
namespace {

constexpr float font_pixels = 15;
// The first that exists is used; without any, Dear ImGui's own.
constexpr std::array font_files{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                "/usr/share/fonts/TTF/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf",
                                "C:/Windows/Fonts/segoeui.ttf"};

[[noreturn]] void fail(const std::string& what) { throw detail::Failure(ErrorCode::io, what + ": " + SDL_GetError()); }

SDL_Window* open_window(const std::string& title, int width, int height) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  SDL_Window* window = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window == nullptr) fail("cannot open a window");
  SDL_SetWindowMinimumSize(window, 480, 320);
  return window;
}

void load_font() {
  for (const char* file : font_files) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) continue;
    ImGui::GetIO().Fonts->AddFontFromFileTTF(file, font_pixels);
    return;
  }
}

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {7, 5};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  const auto paint = [&](std::uint32_t hex, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(rgb(hex)));
  };
  paint(0xE6E9EF, {ImGuiCol_Text});
  paint(0x8E99AB, {ImGuiCol_TextDisabled});
  paint(0x1D2430, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
  paint(0x303A4B, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
  paint(0x41506A, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  paint(0x2F6FDE, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab});
  paint(0x7DB1FF, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

}  // namespace

Window::Video::Video() {
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("there is no display");
  // Without a display SDL falls back on a driver that shows nothing, and the viewer would seem to hang.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "offscreen" || driver == "dummy") {
    SDL_Quit();
    throw detail::Failure(ErrorCode::io, "there is no display; `overland path --image` draws a picture without one");
  }
}

Window::Video::~Video() { SDL_Quit(); }

Window::Window(const std::string& title, int width, int height)
    : window_(open_window(title, width, height), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
  if (!context_) fail("OpenGL 3.2 is not available");
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  load_font();
  set_style();
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
  if (!ImGui_ImplOpenGL3_Init("#version 150")) fail("OpenGL cannot be loaded");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Window::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

void Window::end_frame() {
  ImGui::Render();
  glClearColor(0.07F, 0.086F, 0.114F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_.get());
}

Texture::Texture(std::span<const Colour> pixels, int side) {
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

ImTextureID Texture::id() const { return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(name_)); }

}  // namespace overland::tools::viewer
