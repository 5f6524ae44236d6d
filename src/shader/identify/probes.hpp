#pragma once

#include "shader/identify/gain_map.hpp"
#include "shader/judge/examiner.hpp"
#include "shader/sweep/literals.hpp"
#include "shader/sweep/suite.hpp"
#include "validate/fitting/fit.hpp"

namespace spotlit::shader {

/// What the shader draws for its probes, and how well a model explains that.
class Probes {
 public:
  /// `blank` gives the kind of effect and its space.
  Probes(Examiner& examiner, const Model& blank, const Literals& literals);

  [[nodiscard]] const Trial& first() const { return trials_.front(); }
  /// Of a spotlight's constant colour; otherwise 1.
  [[nodiscard]] double alpha() const { return alpha_; }
  /// In the first probe.
  [[nodiscard]] const GainMap& gain() const { return gain_; }

  [[nodiscard]] std::vector<validation::Observation> observations(const Model& model) const;
  /// In steps.
  [[nodiscard]] double misfit(const Model& model) const;
  [[nodiscard]] bool pass_with(const Model& model) const;

 private:
  [[nodiscard]] std::vector<Image> paint_all(const Model& blank) const;
  [[nodiscard]] double measure_alpha(const Model& blank, const Literals& literals) const;
  [[nodiscard]] GainMap measure_gain(const Model& blank) const;

  Examiner& examiner_;
  const Shader& shader_;
  std::vector<Trial> trials_;
  std::vector<Image> pictures_;
  double alpha_;
  GainMap gain_;
};

}  // namespace spotlit::shader
