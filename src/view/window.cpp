#include "view/window.hpp"

#include <fmt/core.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <optional>
#include <thread>

#include "view/sdl.hpp"

namespace spotlit::view {
namespace {

std::optional<Key> key_of(SDL_Keycode code) {
  switch (code) {
    case SDLK_LEFT:
      return Key::left;
    case SDLK_RIGHT:
      return Key::right;
    case SDLK_UP:
      return Key::up;
    case SDLK_DOWN:
      return Key::down;
    case SDLK_TAB:
      return Key::tab;
    case SDLK_ESCAPE:
      return Key::close;
    default:
      return {};
  }
}

/// The font has printable ASCII only, and long lines are broken to fit.
std::string fit_for_font(const std::string& text, int columns) {
  std::string fitted;
  int column = 0;
  for (const char c : text) {
    if (c == '\n' || column == columns) {
      fitted += '\n';
      column = 0;
    }
    if (c == '\n') continue;
    fitted += c >= ' ' && c <= '~' ? c : '?';
    ++column;
  }
  return fitted;
}

std::vector<SDL_Rect> strokes_of(std::string text, int scale, int inset) {
  struct Corner {
    float x, y, z;
    std::uint32_t color;
  };
  using Stroke = std::array<Corner, 4>;
  constexpr std::size_t most_for_a_letter = 14;
  std::vector<Stroke> strokes(text.size() * most_for_a_letter);
  strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof(Stroke))));
  std::vector<SDL_Rect> boxes;
  boxes.reserve(strokes.size());
  const auto scaled = [&](float length) { return static_cast<int>(length) * scale; };
  for (const Stroke& s : strokes) {
    boxes.push_back({inset + scaled(s[0].x), inset + scaled(s[0].y), scaled(s[2].x - s[0].x),
                     scaled(s[2].y - s[0].y)});
  }
  return boxes;
}

/// The largest box of the picture's shape that fits in the middle of an area.
SDL_Rect fitted_box(SDL_Point picture, SDL_Point area) {
  const double scale = std::min(1.0 * area.x / picture.x, 1.0 * area.y / picture.y);
  const int width = std::max(1, static_cast<int>(std::lrint(picture.x * scale)));
  const int height = std::max(1, static_cast<int>(std::lrint(picture.y * scale)));
  return {(area.x - width) / 2, (area.y - height) / 2, width, height};
}

template <class Type>
using SdlOwned = std::unique_ptr<Type, void (*)(Type*)>;

}  // namespace

class Window::Screen {
 public:
  Screen(int width, int height) {
    const SDL_Point size = window_size_for({width, height});
    window_.reset(made(sdl_.CreateWindow("spotlit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         size.x, size.y, SDL_WINDOW_RESIZABLE)));
    renderer_.reset(made(sdl_.CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)));
    sdl_.SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
    make_texture({width, height});
  }

  std::vector<Input> wait(int milliseconds) {
    std::vector<Input> inputs;
    // SDL_WaitEventTimeout wakes itself through a second X connection, and X ends the program if
    // the window has closed by the time that message arrives.
    constexpr std::chrono::milliseconds pause{4};
    for (auto left = std::chrono::milliseconds(milliseconds);; left -= pause) {
      for (SDL_Event event; sdl_.PollEvent(&event) != 0;) {
        if (const auto input = input_of(event)) inputs.push_back(*input);
      }
      if (!inputs.empty() || left < pause) return inputs;
      std::this_thread::sleep_for(pause);
    }
  }

  void show(ImageView picture, const std::string& title, const std::string& overlay) {
    if (picture.width != picture_.x || picture.height != picture_.y) {
      make_texture({picture.width, picture.height});
      const SDL_Point size = window_size_for(picture_);
      sdl_.SetWindowSize(window_.get(), size.x, size.y);
    }
    SDL_Point area;
    sdl_.GetRendererOutputSize(renderer_.get(), &area.x, &area.y);
    const SDL_Rect box = fitted_box(picture_, area);
    sdl_.SetRenderDrawColor(renderer_.get(), 24, 24, 24, 255);
    sdl_.RenderClear(renderer_.get());
    draw_checks(box);
    sdl_.UpdateTexture(texture_.get(), nullptr, picture.pixels, static_cast<int>(picture.stride));
    sdl_.RenderCopy(renderer_.get(), texture_.get(), nullptr, &box);
    if (!overlay.empty()) draw_text(overlay, area);
    sdl_.RenderPresent(renderer_.get());
    sdl_.SetWindowTitle(window_.get(), title.c_str());
  }

 private:
  template <class Type>
  Type* made(Type* object) const {
    if (object != nullptr) return object;
    throw Error(ErrorKind::unavailable,
                fmt::format("cannot show the picture: {}", sdl_.GetError()));
  }

  [[nodiscard]] SDL_Point window_size_for(SDL_Point picture) const {
    SDL_Rect room{0, 0, picture.x, picture.y};
    sdl_.GetDisplayUsableBounds(0, &room);
    if (picture.x <= room.w && picture.y <= room.h) return picture;
    const SDL_Rect box = fitted_box(picture, {room.w * 9 / 10, room.h * 9 / 10});
    return {box.w, box.h};
  }

  void make_texture(SDL_Point size) {
    texture_.reset(made(sdl_.CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STREAMING, size.x, size.y)));
    sdl_.SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
    picture_ = size;
  }

  [[nodiscard]] Pointer pointer_at(int x, int y, bool pressed) const {
    SDL_Point area;
    sdl_.GetWindowSize(window_.get(), &area.x, &area.y);
    const SDL_Rect box = fitted_box(picture_, area);
    return {{1.0 * (x - box.x) * picture_.x / box.w, 1.0 * (y - box.y) * picture_.y / box.h},
            pressed};
  }

  [[nodiscard]] std::optional<Input> input_of(const SDL_Event& event) const {
    switch (event.type) {
      case SDL_QUIT:
        return Key::close;
      case SDL_WINDOWEVENT:
        return Exposed{};
      case SDL_MOUSEMOTION:
        return pointer_at(event.motion.x, event.motion.y, event.motion.state != 0);
      case SDL_MOUSEBUTTONDOWN:
        return pointer_at(event.button.x, event.button.y, true);
      case SDL_MOUSEWHEEL:
        // Some systems turn the wheel sideways while Shift is down.
        return Wheel{event.wheel.y + event.wheel.x, (sdl_.GetModState() & KMOD_SHIFT) != 0};
      case SDL_TEXTINPUT:
        return static_cast<char>(std::tolower(static_cast<unsigned char>(event.text.text[0])));
      case SDL_KEYDOWN:
        return key_of(event.key.keysym.sym);
      default:
        return {};
    }
  }

  void fill(const std::vector<SDL_Rect>& boxes, Uint8 level, Uint8 alpha = 255) const {
    sdl_.SetRenderDrawColor(renderer_.get(), level, level, level, alpha);
    sdl_.RenderFillRects(renderer_.get(), boxes.data(), static_cast<int>(boxes.size()));
  }

  /// What shows through a transparent background.
  void draw_checks(const SDL_Rect& box) const {
    constexpr int side = 32;
    std::vector<SDL_Rect> checks;
    for (int y = 0; y < box.h; y += side) {
      for (int x = y % (2 * side); x < box.w; x += 2 * side) {
        checks.push_back(
            {box.x + x, box.y + y, std::min(side, box.w - x), std::min(side, box.h - y)});
      }
    }
    fill(checks, 44);
  }

  void draw_text(const std::string& overlay, SDL_Point area) const {
    constexpr int inset = 8;
    constexpr int letter_width = 6;
    const int scale = area.x >= 800 && area.y >= 400 ? 2 : 1;
    std::string text =
        fit_for_font(overlay, std::max(8, (area.x - 2 * inset) / (letter_width * scale)));
    fill({{0, 0, stb_easy_font_width(text.data()) * scale + 2 * inset,
           stb_easy_font_height(text.data()) * scale + inset}},
         0, 200);
    fill(strokes_of(text, scale, inset), 240);
  }

  Video sdl_;
  SdlOwned<SDL_Window> window_{nullptr, sdl_.DestroyWindow};
  SdlOwned<SDL_Renderer> renderer_{nullptr, sdl_.DestroyRenderer};
  SdlOwned<SDL_Texture> texture_{nullptr, sdl_.DestroyTexture};
  SDL_Point picture_{};
};

Window::Window(int width, int height) : screen_(std::make_unique<Screen>(width, height)) {}
Window::~Window() = default;

std::vector<Input> Window::wait(int milliseconds) { return screen_->wait(milliseconds); }

void Window::show(ImageView picture, const std::string& title, const std::string& overlay) {
  screen_->show(picture, title, overlay);
}

}  // namespace spotlit::view
