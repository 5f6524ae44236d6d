#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "cli/command.hpp"
#include "cli/frame_names.hpp"
#include "cli/frame_stream.hpp"
#include "cli/output_flags.hpp"
#include "cli/progress.hpp"
#include "cli/renderer_flags.hpp"
#include "cli/scene_flags.hpp"
#include "cli/shader_flags.hpp"
#include "cli/workers.hpp"
#include "spotlit/error.hpp"

namespace spotlit::cli {
namespace {

/// A:B with both included, of which either may be left out, or a single number.
struct FrameRange {
  std::optional<int> first;
  std::optional<int> last;

  void read(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon != 0) convert(text.substr(0, colon), first);
    if (colon == std::string::npos) {
      last = first;
    } else if (colon + 1 < text.size()) {
      convert(text.substr(colon + 1), last);
    }
  }
};

/// Each worker holds a frame, its encoded form and a copy of the draws.
std::size_t frames_that_fit(const Scene& scene) {
  constexpr std::size_t budget = std::size_t{1} << 30;
  return budget / (std::size_t{2} * bytes_per_pixel * scene.width * scene.height +
                   2 * sizeof(Draw) * scene.draws.size());
}

class RenderCommand : public Command {
 public:
  void declare(Options& options) override {
    scene_.declare(options).required();
    output_.declare(options,
                    "A .png or .jpg file; a name with %04d for numbered frames; or - for standard "
                    "output, where an animation is raw RGBA");
    options.call("--frames", "A:B", "Only these frames, both included; or one, as N",
                 [this](const std::string& text) { range_.read(text); });
    renderer_.declare(options);
    shader_.declare(options);
  }

  Status run() override {
    RendererOptions options = renderer_.options();
    if (shader_.given() && options.backend != Backend::gl) {
      throw Error(ErrorKind::bad_input, "--shader needs --backend gl");
    }
    shader_.start();
    SceneFile file = scene_.load(options.threads);
    options.gl.shader = shader_.load(&file);
    if (const auto& shader = options.gl.shader) {
      print_warnings(*shader, file.scene());
      for (const auto& input : shader_files(*shader)) inputs_.insert(place_of(input));
    }
    const std::size_t count = settle_range(file.frame_count());
    const FrameNames names(output_.path);
    settle_output(file, names, count);
    Workers workers(options, std::min(count, frames_that_fit(file.scene())));
    output_.write.threads = workers.threads_each();

    Progress progress(count, "frames");
    std::vector<Image> frames(workers.count());
    workers.for_each(count, [&](std::size_t index, int worker) {
      try {
        const int number = *range_.first + static_cast<int>(index);
        draw(file, number, workers, worker, frames[worker]);
        write(names.of(number), index, frames[worker].view(), names.is_numbered());
        progress.advance();
      } catch (...) {
        stream_.abandon();
        throw;
      }
    });
    return Status::done;
  }

 private:
  std::size_t settle_range(int frame_count) {
    const int first = range_.first.value_or(0);
    const int last = range_.last.value_or(frame_count - 1);
    if (first < 0 || first > last || last >= frame_count) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("--frames: {}:{} is not a range within the scene's frames, 0:{}",
                              first, last, frame_count - 1));
    }
    range_ = {first, last};
    return last - first + 1;
  }

  void settle_output(const SceneFile& file, const FrameNames& names, std::size_t count) {
    if (output_.is_standard_output()) {
      // Not by `count`, so that one frame of an animation has the same bytes as in a full run.
      const bool animated = file.frame_count() > 1 || file.origin("frames") != Origin::unset;
      if (animated && !output_.write.format) output_.write.format = ImageFormat::rgba;
    } else if (count > 1 && !names.is_numbered()) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("{} frames cannot share the name {}; number them, as in -o "
                              "out/%04d.png, or pick one with --frames N",
                              count, output_.path.string()));
    }
    output_.settle(names.of(0));
    for (const std::filesystem::path& input : file.dependencies()) inputs_.insert(place_of(input));
  }

  void draw(SceneFile& file, int number, Workers& workers, int worker, Image& frame) {
    std::unique_lock lock(seeking_);
    const Scene& sought = file.seek(number);
    // The next seek changes it, so each of several workers needs a copy.
    const Scene copy = workers.count() > 1 ? sought : Scene{};
    const Scene& scene = workers.count() > 1 ? copy : sought;
    lock.unlock();
    if (frame.width() == 0) frame = Image(scene.width, scene.height);
    workers.render(worker, scene, frame.mutable_view());
  }

  void write(const std::filesystem::path& name, std::size_t index, ImageView frame, bool numbered) {
    if (output_.is_standard_output()) {
      stream_.write(index, frame, output_.write);
      return;
    }
    if (inputs_.contains(place_of(name))) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("cannot write {}: the scene is made from it", name.string()));
    }
    if (numbered) make_folder(name.parent_path());
    write_image(name, frame, output_.write);
  }

  SceneFlags scene_;
  OutputFlags output_;
  RendererFlags renderer_;
  ShaderFlags shader_;
  FrameRange range_;
  std::set<std::filesystem::path> inputs_;
  std::mutex seeking_;
  FrameStream stream_;
};

const Registration<RenderCommand> render_registration({"render", "Draw a scene file", R"(
  spotlit render scene.yaml -o frame.png
  spotlit render scene.yaml -o frame.png --set effects.torch.radius=80 --backend gl
  spotlit render scene.yaml -o out/%04d.png --frames 0:29
  spotlit render scene.yaml -o - | ffmpeg -f rawvideo -pix_fmt rgba -s 960x640 -i - light.mp4
)"});

}  // namespace
}  // namespace spotlit::cli
