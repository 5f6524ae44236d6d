#include "cli/command.hpp"
#include "cli/cpu_flags.hpp"
#include "cli/gl_flags.hpp"
#include "cli/scene_flags.hpp"
#include "view/viewer.hpp"

namespace spotlit::cli {
namespace {

class ViewCommand : public Command {
 public:
  void declare(Options& options) override {
    using view::Mode;
    scene_.declare(options).required();
    options.add("--frame", "N", frame_, "The frame of an animation to show. Default: 0");
    options.heading("Renderer");
    options.choice<Mode>("--backend", mode_,
                         {{"cpu", Mode::cpu}, {"gl", Mode::gl}, {"difference", Mode::difference}},
                         "What to show first. Default: cpu");
    declare_cpu_flags(options, renderer_);
    declare_gl_flags(options, renderer_.gl);
  }

  Status run() override {
    const auto load = [&] {
      SceneFile file = scene_.load(renderer_.threads);
      file.seek(frame_);
      return file;
    };
    view::run_viewer({scene_.path.filename().string(), load, renderer_, mode_, print, complain});
    return Status::done;
  }

 private:
  SceneFlags scene_;
  int frame_ = 0;
  view::Mode mode_ = view::Mode::cpu;
  RendererOptions renderer_;
};

const Registration<ViewCommand> view_registration({
    "view",
    "Open a window in which the pointer moves the light",
    R"(  spotlit view scene.yaml    # then press H for the keys
  spotlit view scene.yaml --backend difference)",
});

}  // namespace
}  // namespace spotlit::cli
