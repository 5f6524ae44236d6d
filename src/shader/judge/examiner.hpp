#pragma once

#include "shader/draw/undefined.hpp"

namespace spotlit::shader {

/// One run of validation: a shader on a device, and what has been found so far.
class Examiner {
 public:
  Examiner(const Shader& shader, const ShaderCheck& check);

  [[nodiscard]] const Shader& shader() const { return shader_; }
  [[nodiscard]] bool undefined_only() const { return check_.undefined_only; }
  Result& result() { return result_; }

  /// Draws at highp, so that the equations are judged apart from the precision.
  Image paint(const Scene& scene, const Binding& binding);
  [[nodiscard]] Case judge(const Scene& scene, ImageView picture, bool diagnose) const;
  /// The mean squared difference in steps from the scene's exact picture. It takes a small part of
  /// the time that judging does, so it picks what is worth judging.
  [[nodiscard]] double error_of(const Scene& scene, ImageView picture);

  std::int64_t pixels_drawn(const Scene& scene, const Binding& binding);
  bool draws_anything(const Scene& scene, const Binding& binding);

  /// Looks for undefined behaviour.
  void examine(const Scene& scene, const Binding& binding, const std::string& name);
  /// Spares paint() its own test for endless loops.
  Image examine_and_paint(const Scene& scene, const Binding& binding, const std::string& name);
  /// For values that the user may never use, so that what it finds is noted and not warned of.
  void examine_degenerate(const Scene& scene, const Binding& binding, const std::string& name);

  /// Draws a passed case again at the precision that the shader asks for. `expected` is the scene
  /// that it passed against.
  void check_precision(Case& judged, const Scene& scene, const Binding& binding,
                       const Scene& expected);

  /// Adds the case for a picture that could not be judged.
  void add_unjudged(const std::string& name, std::string_view reason);
  /// Adds the case for the undefined-behaviour check alone.
  void add_examined(const std::string& name, std::int64_t drawn);

  Result finish();

 private:
  Image draw(const Job& job, Precision precision);
  void report_latent(const std::vector<Warning>& found);
  void report_precision();

  const Shader& shader_;
  ShaderCheck check_;
  std::unique_ptr<Painter> painter_;
  Renderer exact_;
  UndefinedBehaviour undefined_;
  UndefinedBehaviour degenerate_;
  Result result_;
  std::optional<double> reduced_psnr_;  ///< The worst of the pictures that failed only at mediump.
};

}  // namespace spotlit::shader
