#pragma once

#include "shader/examiner.hpp"
#include "shader/gain.hpp"
#include "shader/suite.hpp"
#include "validate/fitting/fit.hpp"

namespace spotlit::shader {

/// Draws a suite's probes, and looks for the variant and the constants that explain them as one
/// kind of effect in one space. The searches go from quick to slow.
class ConstantSearch {
 public:
  ConstantSearch(Examiner& examiner, const Effect& kind);

  [[nodiscard]] const Suite& suite() const { return suite_; }
  [[nodiscard]] bool could_be_light() const { return gain_.is_smooth(); }
  [[nodiscard]] bool shows_light() const { return !gain_.is_flat(); }
  [[nodiscard]] bool looks_like_its_kind() const;

  /// The variant that comes nearest with every constant at its default, and how near, in steps.
  [[nodiscard]] const Model& nearest() const { return forms_.front(); }
  [[nodiscard]] double nearest_misfit() const { return misfit(nearest()); }

  /// These give a model with which the probes pass.
  [[nodiscard]] std::optional<Model> with_defaults() const;
  [[nodiscard]] std::optional<Model> with_spelled_light() const;
  [[nodiscard]] std::optional<Model> with_usual_constants() const;
  [[nodiscard]] std::optional<Model> with_rare_constants() const;

  /// For a shader that is this kind of effect but gets some value wrong: its true constants, so
  /// that a diagnosis finds the one fault.
  [[nodiscard]] std::optional<Model> with_a_wrong_value() const;

 private:
  using Keys = std::vector<std::string>;

  [[nodiscard]] bool is_spotlight() const;
  [[nodiscard]] bool is_constant(std::string_view key) const;
  [[nodiscard]] Keys main_keys() const;
  [[nodiscard]] Keys usual_constants() const;
  [[nodiscard]] std::vector<Image> paint_probes() const;
  [[nodiscard]] double constant_alpha() const;
  [[nodiscard]] GainMap measure_gain() const;
  [[nodiscard]] Model plain_form() const;
  [[nodiscard]] std::vector<Model> ranked_forms() const;
  [[nodiscard]] std::vector<validation::Observation> observations(const Model& model) const;
  [[nodiscard]] double misfit(const Model& model) const;
  [[nodiscard]] bool passes(const Model& model) const;
  [[nodiscard]] bool is_plausible(const Model& model) const;
  [[nodiscard]] std::optional<Model> if_plausible(const Model& model) const;
  [[nodiscard]] const Model* first_passing(const std::vector<Model>& models) const;
  [[nodiscard]] std::optional<Model> first_to_pass(const Keys& keys) const;
  [[nodiscard]] std::vector<Model> fitted(const Model& form, const Keys& free,
                                          const Keys& kept) const;
  [[nodiscard]] std::vector<Model> spelled_spotlights() const;
  void adopt(Model& model, const std::string& key, const Numbers& value, double share) const;
  [[nodiscard]] Numbers likely_sizes(const std::string& key, const Effect& defaults) const;

  Examiner& examiner_;
  const Shader& shader_;
  Suite suite_;
  Canvas canvas_;
  Effect blank_;  ///< The kind, with the shader's own values.
  std::vector<Carrier> carriers_;
  std::vector<Image> pictures_;
  double alpha_;
  GainMap gain_;
  std::vector<Model> forms_;
};

}  // namespace spotlit::shader
