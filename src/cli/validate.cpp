#include <fmt/core.h>

#include "cli/cpu_flags.hpp"
#include "cli/gl_flags.hpp"
#include "cli/scene_flags.hpp"
#include "cli/shader_flags.hpp"
#include "cli/verdict.hpp"
#include "spotlit/image_file.hpp"

namespace spotlit::cli {
namespace {

class ValidateCommand : public Command {
 public:
  void declare(Options& options) override {
    scene_.declare(options);
    options.add("--frame", "N", frame_, "The frame of an animation. Default: 0");
    options.add("--image", "FILE", image_, "Judge this screenshot of the scene; needs no GL");
    declare_profile_flag(options, judging_.profile);
    options.flag("--strict", strict_, "Fail on warnings too");
    options.flag("--no-diagnosis", judging_.diagnose, "Do not look for the cause of a failure",
                 false);
    declare_threads_flag(options, judging_.threads);
    declare_gl_flags(options, gl_);
    shader_.declare(options);
    options.flag("--undefined-only", undefined_only_,
                 "Only look for undefined behaviour, as for an effect that spotlit cannot judge");
    output_.declare(options);
  }

  Status run() override {
    if (undefined_only_ && !shader_.given()) {
      throw Error(ErrorKind::bad_input, "--undefined-only needs --shader");
    }
    if (!image_.empty() && shader_.given()) {
      throw Error(ErrorKind::bad_input, "give either --image or --shader");
    }
    shader_.start();
    Result result = scene_.path.empty() ? judge_suite() : judge_scene();
    result.strict = strict_;
    return output_.finish(result);
  }

 private:
  Result judge_suite() const {
    if (!image_.empty() || !scene_.overrides.empty() || frame_ != 0) {
      throw Error(ErrorKind::bad_input, "--image, --set and --frame need a SCENE");
    }
    if (shader_.given()) return judge_shader({}, nullptr);
    output_.protect({});
    return validate_gl(builtin_suite(), gl_, judging_);
  }

  Result judge_scene() const {
    SceneFile file = scene_.load(judging_.threads);
    std::vector<std::filesystem::path> inputs = file.dependencies();
    inputs.push_back(image_);
    output_.protect(inputs);
    const NamedScene scene{scene_.path.string(), file.seek(frame_)};
    Result result = shader_.given()  ? judge_shader({scene}, &file)
                    : image_.empty() ? validate_gl({scene}, gl_, judging_)
                                     : judge_image(scene);
    result.subject = fmt::format("{} against {}", result.subject, scene.name);
    if (file.frame_count() > 1) {
      result.notes.push_back(fmt::format("only frame {} of the scene's {} was judged; see --frame",
                                         frame_, file.frame_count()));
    }
    return result;
  }

  Result judge_shader(const std::vector<NamedScene>& scenes, const SceneFile* file) const {
    const auto shader = shader_.load(file);
    output_.protect(shader_files(*shader));
    return validate_shader(*shader, scenes, {gl_, judging_, undefined_only_});
  }

  Result judge_image(const NamedScene& scene) const {
    if (asks_for_device(gl_)) {
      throw Error(ErrorKind::bad_input,
                  "--image uses no GL, so it takes no --device or --require-gpu");
    }
    Result result;
    result.subject = image_.string();
    result.renderer = fmt::format("whatever drew {}", image_.string());
    result.profile = name_of(judging_.profile);
    result.cases.push_back(judge(scene.scene, read_image(image_).view(), judging_));
    result.cases.back().name = image_.string();
    return result;
  }

  SceneFlags scene_;
  int frame_ = 0;
  std::filesystem::path image_;
  JudgeOptions judging_;
  GlOptions gl_;
  ShaderFlags shader_;
  bool undefined_only_ = false;
  bool strict_ = false;
  VerdictOutput output_;
};

const Registration<ValidateCommand> validate_registration(
    {"validate", "Judge a GL driver, a shader or a screenshot, and say what went wrong", R"(
  spotlit validate
  spotlit validate scene.yaml --api es --junit results.xml
  spotlit validate scene.yaml --image screenshot.png --report report.html
  spotlit validate --shader torch.effect --strict
  spotlit validate scene.yaml --shader lamp.frag --bind u_power=shininess
)"});

}  // namespace
}  // namespace spotlit::cli
