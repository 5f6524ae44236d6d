#include "shader/draw/painter.hpp"

#include <algorithm>

#include "glsl/outline.hpp"
#include "glsl/rewrite.hpp"
#include "shader/draw/report_target.hpp"
#include "shader/draw/user_program.hpp"

namespace spotlit::shader {
namespace {

enum class Form { as_written, highp, checked };

class GlPainter final : public Painter {
 public:
  GlPainter(const Shader& shader, std::unique_ptr<gl::Pipeline> pipeline)
      : shader_(shader), pipeline_(std::move(pipeline)) {
    const glsl::Unit& fragment = shader.stages.fragment;
    if (!fragment.es && pipeline_->context().api() == GlApi::es) {
      fragment.fail({}, "this is desktop GLSL, which OpenGL ES does not take");
    }
    const DriverWork work(shader);
    pipeline_->while_current([&] {
      // Compiling is the test, so the program is not kept.
      if (shader.original) UserProgram(pipeline_->context(), shader, *shader.original);
      compiled(false, Form::as_written);
    });
    if (glsl::globals_with(fragment.tokens, "out").empty()) {
      fragment.fail({}, "the fragment shader has no output");
    }
  }

  gl::Pipeline& pipeline() override { return *pipeline_; }

  void use(const Job& job, Precision precision) override {
    const bool raised =
        precision == Precision::highp && glsl::has_reduced_precision(shader_.stages.fragment);
    pipeline_->while_current([&] {
      const UserProgram& program =
          *compiled(needs_full(job), raised ? Form::highp : Form::as_written).program;
      program.use(job.uniforms);
      pipeline_->override_effect(job.effect, [&program](const gl::CustomDraw& draw) {
        program.prepare(draw);
        program.set_blending(draw.draw);
        draw.submit();
      });
    });
  }

  const std::vector<glsl::Site>& sites(const Job& job) override {
    const DriverWork work(shader_);
    const gl::Context::Current current(pipeline_->context());
    return compiled(needs_full(job), Form::checked).sites;
  }

  Probe probe(const Job& job, SiteRange sites, int side) override {
    const DriverWork work(shader_);
    const gl::Context::Current current(pipeline_->context());
    const UserProgram& program = *compiled(needs_full(job), Form::checked).program;
    Uniforms uniforms = job.uniforms;
    uniforms["spotlit_sites"] = {1.0 * sites.first, 1.0 * sites.last};
    program.use(uniforms);

    const Scene& scene = job.scene;
    if (!reports_ || !reports_->has_size(scene.width, scene.height)) {
      reports_.emplace(pipeline_->context(), scene.width, scene.height);
    }
    reports_->begin(side);
    pipeline_->override_effect(job.effect, [&](const gl::CustomDraw& draw) {
      program.prepare(draw);
      reports_->add(draw);
    });
    pipeline_->submit(scene);
    pipeline_->override_effect({}, {});
    return reports_->read();
  }

 private:
  struct Compiled {
    Stages stages;
    std::vector<glsl::Site> sites{};
    std::unique_ptr<UserProgram> program{};
  };

  /// Whether the job takes Shader::full_stages.
  static bool needs_full(const Job& job) {
    return std::ranges::any_of(job.scene.draws, [&](const Draw& draw) {
      return draw.effect == job.effect && (draw.alpha_test > 0 || draw.blend == Blend::multiply);
    });
  }

  const Compiled& compiled(bool full, Form form) {
    if (const auto found = forms_.find({full, form}); found != forms_.end()) return found->second;
    Compiled result{full ? shader_.full_stages : shader_.stages};
    auto& [vertex, fragment] = result.stages;
    if (form == Form::checked) result.sites = glsl::add_checks(vertex, fragment);
    for (glsl::Unit* stage : {&vertex, &fragment}) {
      if (form != Form::as_written) glsl::raise_precision(*stage);
      glsl::raise_sampler_precision(*stage);
    }
    try {
      result.program = std::make_unique<UserProgram>(pipeline_->context(), shader_, result.stages);
    } catch (const Error& error) {
      if (form != Form::checked) throw;
      compiled(full, Form::as_written);  // If the fault is the shader's own, this says so.
      throw Error(ErrorKind::unavailable,
                  "the undefined-behaviour check cannot be built for this shader: " +
                      std::string(error.what()));
    }
    return forms_.emplace(std::pair(full, form), std::move(result)).first->second;
  }

  const Shader& shader_;
  std::unique_ptr<gl::Pipeline> pipeline_;
  std::map<std::pair<bool, Form>, Compiled> forms_;
  std::optional<ReportTarget> reports_;
};

}  // namespace

std::unique_ptr<Painter> make_painter(const Shader& shader, const RendererOptions& options) {
  return std::make_unique<GlPainter>(shader, gl::make_rasterizer(options));
}

}  // namespace spotlit::shader
