#pragma once

#include "shader/identify/probes.hpp"

namespace spotlit::shader {

/// Looks for the variant and the constants that explain a shader's probes as one kind of effect in
/// one space.
class ConstantSearch {
 public:
  ConstantSearch(Examiner& examiner, const Effect& kind);

  [[nodiscard]] bool is_spotlight() const { return std::holds_alternative<Spotlight>(blank_); }
  [[nodiscard]] bool could_be_light() const { return probes_.gain().is_smooth(); }
  [[nodiscard]] bool shows_light() const { return !probes_.gain().is_flat(); }
  [[nodiscard]] bool looks_like_its_kind() const;

  /// The form that comes nearest with every constant at its default, and how near, in steps.
  [[nodiscard]] const Model& nearest() const { return forms_.front(); }
  [[nodiscard]] double nearest_misfit() const { return probes_.misfit(nearest()); }

  // These give a model with which the probes pass. They go from quick to slow.
  [[nodiscard]] std::optional<Model> with_defaults() const;
  [[nodiscard]] std::optional<Model> with_spelled_light() const;
  [[nodiscard]] std::optional<Model> with_usual_constants() const;
  [[nodiscard]] std::optional<Model> with_rare_constants() const;

  /// For a shader that is this kind of effect but gets some value wrong: its true constants, so
  /// that a diagnosis finds the one fault.
  [[nodiscard]] std::optional<Model> with_a_wrong_value() const;

 private:
  [[nodiscard]] Keys usual_constants() const;
  [[nodiscard]] std::optional<Model> first_passing(const std::vector<Model>& models) const;
  [[nodiscard]] std::optional<Model> if_plausible(std::optional<Model> model) const;
  [[nodiscard]] std::optional<Model> fitted_in_some_form(const Keys& keys) const;
  [[nodiscard]] std::vector<Model> fitted(const Model& form, const Keys& free,
                                          const Keys& kept) const;
  [[nodiscard]] std::vector<Model> measured_spotlights() const;
  void adopt(Model& model, const std::string& key, const Numbers& value, double share) const;
  [[nodiscard]] Numbers likely_sizes(const std::string& key, const Effect& defaults) const;

  Examiner& examiner_;
  const Shader& shader_;
  Literals literals_;
  Canvas canvas_;  ///< Of the first probe.
  Effect blank_;   ///< The kind, with the shader's own values.
  Probes probes_;
  std::vector<Model> forms_;
};

}  // namespace spotlit::shader
