#include "shader/pipeline.hpp"

#include "shader/draw/undefined.hpp"

namespace spotlit::shader {
namespace {

/// Binds the shader to each scene afresh, since an animation changes its values.
class ShaderPipeline final : public gl::Pipeline {
 public:
  explicit ShaderPipeline(const RendererOptions& options)
      : shader_(options.gl.shader),
        painter_(make_painter(*shader_, options)),
        inner_(painter_->pipeline()) {}

  void render(const Scene& scene, MutableImageView frame) override {
    const Job job = job_for(scene);
    require_loops_to_end(*shader_, *painter_, job);
    submit(job);
    read(frame);
  }

  void submit(const Scene& scene) override { submit(job_for(scene)); }

  void finish() override {
    const DriverWork work(*shader_);
    inner_.finish();
  }

  void read(MutableImageView frame) override {
    const DriverWork work(*shader_);
    inner_.read(frame);
  }

  [[nodiscard]] std::string description() const override { return inner_.description(); }
  [[nodiscard]] const GlDevice& device() const override { return inner_.device(); }
  [[nodiscard]] const gl::Context& context() const override { return inner_.context(); }
  void while_current(const std::function<void()>& work) override { inner_.while_current(work); }
  void override_effect(std::string effect, gl::DrawOverride draw) override {
    inner_.override_effect(std::move(effect), std::move(draw));
  }

 private:
  [[nodiscard]] Job job_for(const Scene& scene) const {
    return make_job(*shader_, scene, bind(*shader_, scene));
  }

  /// The driver is busy from here until finish() or read() returns.
  void submit(const Job& job) {
    DriverWork::announce(*shader_, true);
    painter_->use(job, Precision::as_written);
    inner_.submit(job.scene);
  }

  std::shared_ptr<const Shader> shader_;
  std::unique_ptr<Painter> painter_;
  gl::Pipeline& inner_;
};

}  // namespace

std::unique_ptr<gl::Pipeline> make_pipeline(const RendererOptions& options) {
  if (!options.gl.shader) return gl::make_rasterizer(options);
  return std::make_unique<ShaderPipeline>(options);
}

}  // namespace spotlit::shader
