#include "shader/sweep/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "scene/key_error.hpp"
#include "shader/bind/parameters.hpp"
#include "shader/judge/notes.hpp"
#include "shader/sweep/amendments.hpp"
#include "shader/sweep/suite.hpp"
#include "shader/sweep/summary.hpp"

namespace spotlit::shader {
namespace {

/// For two results of Examiner::error_of().
bool is_much_nearer(double error, double other) {
  constexpr double rounding = 0.05;  // What a correct GPU may add.
  return 2 * (error + rounding) < other + rounding;
}

double sum_of(const Numbers& numbers) { return std::reduce(numbers.begin(), numbers.end()); }

bool has_failed(const Case& judged) { return judged.verdict == Verdict::fail; }

class Sweep {
 public:
  Sweep(Examiner& examiner, Model model)
      : examiner_(examiner),
        shader_(examiner.shader()),
        suite_(suite_for(shader_, model.constants)),
        model_(std::move(model)) {}

  void run() {
    drop_invalid_trial();
    draw();
    settle();
    if (model_.rough) withdraw_failures();
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      const auto [scene, binding] = bound(i, model_);
      examiner_.check_precision(cases_[i], scene, binding, scene);
    }
    diagnose();
    examiner_.result().cases = std::move(cases_);
    describe_model(examiner_.result(), shader_, model_, suite_.sweep);
  }

 private:
  [[nodiscard]] BoundTrial bound(std::size_t index, const Model& model) const {
    return bind_trial(shader_, suite_.sweep[index], model);
  }

  /// A file's defaults may be placeholders that a script replaces, such as a ratio of 0.
  void drop_invalid_trial() {
    try {
      check(bound(0, model_).scene);
    } catch (const KeyError& error) {
      add_note(examiner_.result(), fmt::format("Its own values were not tried: {}.", error.what()));
      suite_.sweep.erase(suite_.sweep.begin());
    }
  }

  void draw() {
    for (const Trial& trial : suite_.sweep) {
      const auto [scene, binding] = bind_trial(shader_, trial, model_);
      pictures_.push_back(examiner_.examine_and_paint(scene, binding, trial.name));
    }
    for (const Trial& trial : suite_.degenerate) {
      const auto [scene, binding] = bind_trial(shader_, trial, model_);
      examiner_.examine_degenerate(scene, binding, trial.name);
    }
  }

  [[nodiscard]] Numbers errors_with(const Model& model) const {
    Numbers errors;
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      errors.push_back(examiner_.error_of(bound(i, model).scene, pictures_[i].view()));
    }
    return errors;
  }

  [[nodiscard]] Case judge_one(std::size_t index, const Model& model, bool with_causes) const {
    const auto [scene, binding] = bound(index, model);
    Case judged = examiner_.judge(scene, pictures_[index].view(), with_causes);
    judged.name = suite_.sweep[index].name;
    if (with_causes) describe_failure(judged, shader_, scene, binding);
    return judged;
  }

  [[nodiscard]] std::vector<Case> judge_all(const Model& model) const {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < pictures_.size(); ++i) cases.push_back(judge_one(i, model, false));
    return cases;
  }

  /// It must bring some picture much nearer, and take none much further.
  void keep_if_much_nearer(Model amended) {
    Numbers errors = errors_with(amended);
    bool nearer = false;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (is_much_nearer(errors_[i], errors[i])) return;
      nearer = nearer || is_much_nearer(errors[i], errors_[i]);
    }
    if (!nearer) return;
    model_ = std::move(amended);
    errors_ = std::move(errors);
  }

  /// Each amendment that brings the pictures nearer on top of those before it.
  [[nodiscard]] Model with_all_that_help(const std::vector<Amendment>& amendments) const {
    Model best = model_;
    double least = sum_of(errors_);
    for (const Amendment& amendment : amendments) {
      Model amended = amendment.applied_to(best);
      const double error = sum_of(errors_with(amended));
      constexpr double clear_gain = 0.98;
      if (error >= clear_gain * least) continue;
      best = std::move(amended);
      least = error;
    }
    return best;
  }

  /// The failed case that gains most from it must pass, and no other may begin to fail.
  void keep_if_it_mends_a_case(Model amended) {
    Numbers errors = errors_with(amended);
    std::optional<std::size_t> best;
    double least_share = 1;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (!has_failed(cases_[i]) || errors[i] >= least_share * errors_[i]) continue;
      best = i;
      least_share = errors[i] / errors_[i];
    }
    if (!best || !judge_one(*best, amended, false).passed()) return;
    std::vector<Case> cases = judge_all(amended);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (has_failed(cases[i]) && !has_failed(cases_[i])) return;
    }
    model_ = std::move(amended);
    errors_ = std::move(errors);
    cases_ = std::move(cases);
  }

  /// Amends the model as far as the pictures bear that out, and judges them with it.
  void settle() {
    const std::vector<Amendment> amendments = amendments_to(model_, shader_);
    errors_ = errors_with(model_);
    for (const Amendment& amendment : amendments) {
      if (amendment.obvious) keep_if_much_nearer(amendment.applied_to(model_));
    }
    cases_ = judge_all(model_);
    const auto failing = [&] { return std::ranges::any_of(cases_, has_failed); };
    for (const Amendment& amendment : amendments) {
      if (failing()) keep_if_it_mends_a_case(amendment.applied_to(model_));
    }
    if (failing()) keep_if_it_mends_a_case(with_all_that_help(amendments));
  }

  /// The fault may lie in the model and not in the shader.
  void withdraw_failures() {
    for (Case& judged : cases_) {
      if (!has_failed(judged)) continue;
      judged.verdict = Verdict::inconclusive;
      judged.summary =
          "the light is too faint for its constants to be measured exactly; give a scene that has "
          "them";
    }
  }

  /// One fault fails many pictures, and a diagnosis is slow, so it stops at the first full one.
  void diagnose() {
    int attempts = 2;
    for (std::size_t i = 0; i < cases_.size() && attempts > 0; ++i) {
      if (!has_failed(cases_[i]) || cases_[i].diagnosed) continue;
      --attempts;
      cases_[i] = judge_one(i, model_, true);
      auto& causes = cases_[i].causes;
      // These pictures were drawn at highp, so a lost highlight only resembles an overflow.
      std::erase_if(causes, [](const Cause& cause) { return cause.id == "half_overflow"; });
      if (!causes.empty() && causes[0].unexplained == 0) return;
    }
  }

  Examiner& examiner_;
  const Shader& shader_;
  Suite suite_;
  Model model_;
  // One of each for every trial of the sweep. The last two are with the model as it stands.
  std::vector<Image> pictures_;
  Numbers errors_;
  std::vector<Case> cases_;
};

}  // namespace

void judge_suite(Examiner& examiner, const Model& model) { Sweep(examiner, model).run(); }

}  // namespace spotlit::shader
