#include "view/viewer.hpp"

#include <fmt/core.h>

#include <chrono>

#include "spotlit/error.hpp"
#include "view/controls.hpp"
#include "view/watch.hpp"
#include "view/window.hpp"

namespace spotlit::view {
namespace {

constexpr std::string_view key_help = R"(Pointer: move the light
Space: pin it, so that only dragging moves it
Wheel, Left, Right: radius
Shift+wheel, Up, Down: height
[ and ]: shininess
- and +: strength
Tab: next light
B: cpu, gl or their difference
P: print the values as YAML
R: back to the file's values
H: hide this
Q or Esc: quit)";

Mode mode_after(Mode mode) {
  if (mode == Mode::cpu) return Mode::gl;
  return mode == Mode::gl ? Mode::difference : Mode::cpu;
}

class Viewer {
 public:
  Viewer(const ViewerOptions& options, const SceneFile& file)
      : options_(options),
        painter_(options.renderer, options.mode),
        window_(file.scene().width, file.scene().height) {
    adopt(file);
  }

  void run() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds watch_period{100};
    auto next_look = Clock::now();
    while (open_) {
      if (std::exchange(stale_, false)) attempt([&] { show(); });
      for (const Input& input : window_.wait(watch_period.count())) {
        attempt([&] { std::visit([&](auto what) { handle(what); }, input); });
        stale_ = true;
      }
      if (Clock::now() < next_look) continue;
      next_look = Clock::now() + watch_period;
      if (!watch_.changed()) continue;
      attempt([&] { adopt(options_.load()); });
      stale_ = true;
    }
  }

 private:
  /// A typing mistake in the scene, or a missing GL, must not close the window.
  template <class Action>
  void attempt(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::write_failed) throw;
      if (problem_ == error.what()) return;
      problem_ = error.what();
      options_.complain(problem_);
      stale_ = true;
    }
  }

  void adopt(const SceneFile& file) {
    controls_.load(file.scene());
    watch_ = Watch(file.dependencies());
    problem_.clear();
  }

  void show() {
    const ImageView picture = painter_.draw(controls_.scene());
    const std::string light = controls_.describe() + (pinned_ ? " (pinned)" : "");
    std::string overlay = problem_.empty() ? "" : problem_ + "\n";
    if (help_) overlay += fmt::format("{}\n{}\n\n{}", light, painter_.description(), key_help);
    window_.show(picture,
                 fmt::format("spotlit: {} | {} | {} | H for help", options_.name, light,
                             painter_.description()),
                 overlay);
  }

  void handle(Exposed /*unused*/) {}

  void handle(Pointer pointer) {
    if (pointer.pressed || !pinned_) controls_.move_to(pointer.position);
  }

  void handle(Wheel wheel) {
    // The wheel should do something for a light that has no radius, too.
    if (wheel.shifted || !controls_.turn(Knob::radius, wheel.steps)) {
      controls_.turn(Knob::height, wheel.steps);
    }
  }

  void handle(Key key) {
    if (key == Key::left || key == Key::right) {
      controls_.turn(Knob::radius, key == Key::left ? -1 : 1);
    }
    if (key == Key::down || key == Key::up) controls_.turn(Knob::height, key == Key::down ? -1 : 1);
    if (key == Key::tab) controls_.choose_next();
    if (key == Key::close) open_ = false;
  }

  void handle(char typed) {
    problem_.clear();
    if (typed == '[' || typed == ']') controls_.turn(Knob::shininess, typed == '[' ? -1 : 1);
    if (typed == '-') controls_.turn(Knob::strength, -1);
    if (typed == '+' || typed == '=') controls_.turn(Knob::strength, 1);
    if (typed == ' ') pinned_ = !pinned_;
    if (typed == 'b') {
      painter_.set_mode(mode_after(painter_.mode()));
    }
    if (typed == 'p') options_.print("---\n" + effects_to_yaml(controls_.scene()));
    if (typed == 'r') controls_.reset();
    if (typed == 'h' || typed == '?') help_ = !help_;
    if (typed == 'q') open_ = false;
  }

  const ViewerOptions& options_;
  Painter painter_;
  Window window_;
  Controls controls_;
  Watch watch_;
  std::string problem_;
  bool open_ = true;
  bool stale_ = true;
  bool pinned_ = false;
  bool help_ = false;
};

}  // namespace

void run_viewer(const ViewerOptions& options) { Viewer(options, options.load()).run(); }

}  // namespace spotlit::view
