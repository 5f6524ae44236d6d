#include "shader/judge/examiner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "glsl/rewrite.hpp"
#include "shader/bind/parameters.hpp"

namespace spotlit::shader {
namespace {

/// In decibels: an error of 2.5 steps in the root mean square.
constexpr double unnoticed_psnr = 40;

RendererOptions device_for(const ShaderCheck& check) {
  RendererOptions options{.backend = Backend::gl, .threads = check.judge.threads, .gl = check.gl};
  options.gl.software_fallback = false;
  return options;
}

}  // namespace

Examiner::Examiner(const Shader& shader, const ShaderCheck& check)
    : shader_(shader),
      check_(check),
      painter_(make_painter(shader, device_for(check))),
      exact_({.threads = check.judge.threads}) {
  static_cast<Remarks&>(result_) = shader.remarks;
  result_.subject = shader.name;
  result_.renderer = painter_->pipeline().description();
  if (!check.undefined_only) result_.profile = name_of(check.judge.profile);
}

Image Examiner::draw(const Job& job, Precision precision) {
  Image picture(job.scene.width, job.scene.height);
  const DriverWork work(shader_);
  painter_->use(job, precision);
  painter_->pipeline().render(job.scene, picture.mutable_view());
  return picture;
}

Image Examiner::paint(const Scene& scene, const Binding& binding) {
  const Job job = make_job(shader_, scene, binding);
  require_loops_to_end(shader_, *painter_, job);
  return draw(job, Precision::highp);
}

Case Examiner::judge(const Scene& scene, ImageView picture, bool diagnose) const {
  JudgeOptions options = check_.judge;
  options.diagnose = options.diagnose && diagnose;
  return spotlit::judge(scene, picture, options);
}

double Examiner::error_of(const Scene& scene, ImageView picture) {
  const Image expected = exact_.render(scene);
  const int row_bytes = bytes_per_pixel * scene.width;
  std::int64_t squares = 0;
  for (int y = 0; y < scene.height; ++y) {
    const std::uint8_t* is = picture.at(0, y);
    const std::uint8_t* should_be = expected.view().at(0, y);
    for (int i = 0; i < row_bytes; ++i) squares += (is[i] - should_be[i]) * (is[i] - should_be[i]);
  }
  return static_cast<double>(squares) / row_bytes / scene.height;
}

std::int64_t Examiner::pixels_drawn(const Scene& scene, const Binding& binding) {
  return shader::pixels_drawn(*painter_, make_job(shader_, scene, binding));
}

bool Examiner::draws_anything(const Scene& scene, const Binding& binding) {
  return shader::draws_anything(*painter_, make_job(shader_, scene, binding));
}

void Examiner::examine(const Scene& scene, const Binding& binding, const std::string& name) {
  const Job job = make_job(shader_, scene, binding);
  require_loops_to_end(shader_, *painter_, job);
  undefined_.examine(*painter_, job, name);
}

Image Examiner::examine_and_paint(const Scene& scene, const Binding& binding,
                                  const std::string& name) {
  examine(scene, binding, name);
  return draw(make_job(shader_, scene, binding), Precision::highp);
}

void Examiner::examine_degenerate(const Scene& scene, const Binding& binding,
                                  const std::string& name) {
  degenerate_.examine(*painter_, make_job(shader_, scene, binding), name);
}

void Examiner::check_precision(Case& judged, const Scene& scene, const Binding& binding,
                               const Scene& expected) {
  if (!judged.passed() || !glsl::has_reduced_precision(shader_.stages.fragment)) return;
  const Image picture = draw(make_job(shader_, scene, binding), Precision::as_written);
  Case reduced = judge(expected, picture.view(), false);
  if (reduced.verdict != Verdict::fail) return;
  const double psnr = reduced.measurements->psnr;
  reduced_psnr_ = std::min(reduced_psnr_.value_or(psnr), psnr);
  if (!undefined_.overflows() || psnr >= unnoticed_psnr) return;
  reduced.name = judged.name;
  reduced.diagnosed = true;
  reduced.causes = {
      {"half_overflow", "half-precision overflow: it passes with highp in place of mediump"}};
  judged = std::move(reduced);
}

void Examiner::add_unjudged(const std::string& name, std::string_view reason) {
  Case& added = result_.cases.emplace_back();
  added.name = name;
  added.summary = fmt::format(
      "the picture was not judged: {}; --undefined-only asks for the undefined-behaviour check "
      "alone",
      reason);
}

void Examiner::add_examined(const std::string& name, std::int64_t drawn) {
  Case& added = result_.cases.emplace_back();
  added.name = name;
  added.verdict = drawn > 0 ? Verdict::pass : Verdict::inconclusive;
  added.summary = drawn > 0
                      ? fmt::format(
                            "the picture was not judged; {} pixels were checked for undefined "
                            "behaviour",
                            drawn)
                      : "the picture was not judged, and the shader drew no pixel to check";
}

void Examiner::report_latent(const std::vector<Warning>& found) {
  for (const Warning& latent : degenerate_.warnings()) {
    const auto same = [&](const Warning& w) { return w.id == latent.id && w.line == latent.line; };
    if (latent.line == 0 || std::ranges::any_of(found, same)) continue;
    result_.notes.push_back(fmt::format("Keep clear of one extreme. {}:{}: {}.", latent.file,
                                        latent.line, latent.text));
  }
}

void Examiner::report_precision() {
  if (!reduced_psnr_) return;
  const std::string text = fmt::format(
      "pictures that pass at highp leave the bounds at mediump on this device, with a PSNR as low "
      "as {:.1f} dB",
      *reduced_psnr_);
  if (*reduced_psnr_ < unnoticed_psnr) {
    result_.warnings.push_back({"mediump_error", text, shader_.name});
  } else {
    result_.notes.push_back("The shader uses mediump: " + text + ".");
  }
}

Result Examiner::finish() {
  const std::vector<Warning> found = undefined_.warnings();
  for (const Warning& warning : found) add_warning(result_, warning);
  report_latent(found);
  report_precision();
  return std::move(result_);
}

}  // namespace spotlit::shader
