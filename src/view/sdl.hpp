#pragma once

#include <SDL.h>
#include <dlfcn.h>

#include <string>

#include "spotlit/error.hpp"

namespace spotlit::view {

inline void* load_sdl() {
  if (void* library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_LOCAL)) return library;
  throw Error(ErrorKind::unavailable,
              std::string("the viewer needs SDL 2 (Debian: libsdl2-2.0-0): ") + dlerror());
}

/// The SDL functions that the window uses, loaded only now so that other commands start without
/// SDL and the dozens of libraries that it needs.
struct Sdl {
  void* library = load_sdl();

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library, name));
  }

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name being declared.
#define SPOTLIT_SDL(name) decltype(&SDL_##name) name = find<decltype(SDL_##name)>("SDL_" #name)
  SPOTLIT_SDL(CreateRenderer);
  SPOTLIT_SDL(CreateTexture);
  SPOTLIT_SDL(CreateWindow);
  SPOTLIT_SDL(DestroyRenderer);
  SPOTLIT_SDL(DestroyTexture);
  SPOTLIT_SDL(DestroyWindow);
  SPOTLIT_SDL(GetCurrentVideoDriver);
  SPOTLIT_SDL(GetDisplayUsableBounds);
  SPOTLIT_SDL(GetError);
  SPOTLIT_SDL(GetModState);
  SPOTLIT_SDL(GetRendererOutputSize);
  SPOTLIT_SDL(GetWindowSize);
  SPOTLIT_SDL(Init);
  SPOTLIT_SDL(PollEvent);
  SPOTLIT_SDL(Quit);
  SPOTLIT_SDL(RenderClear);
  SPOTLIT_SDL(RenderCopy);
  SPOTLIT_SDL(RenderFillRects);
  SPOTLIT_SDL(RenderPresent);
  SPOTLIT_SDL(SetHint);
  SPOTLIT_SDL(SetRenderDrawBlendMode);
  SPOTLIT_SDL(SetRenderDrawColor);
  SPOTLIT_SDL(SetTextureBlendMode);
  SPOTLIT_SDL(SetWindowSize);
  SPOTLIT_SDL(SetWindowTitle);
  SPOTLIT_SDL(UpdateTexture);

#undef SPOTLIT_SDL
};

/// SDL's video, started on a display that someone can see.
struct Video : Sdl {
  Video() {
    SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    // With no display, SDL falls back on drivers that show nothing.
    const std::string driver = Init(SDL_INIT_VIDEO) == 0 ? GetCurrentVideoDriver() : "dummy";
    if (driver != "offscreen" && driver != "dummy") return;
    Quit();
    throw Error(ErrorKind::unavailable,
                "there is no display to open a window on (see DISPLAY or WAYLAND_DISPLAY)");
  }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { Quit(); }
};

}  // namespace spotlit::view
