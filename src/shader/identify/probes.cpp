#include "shader/identify/probes.hpp"

#include <algorithm>

namespace spotlit::shader {

Probes::Probes(Examiner& examiner, const Model& blank, const Literals& literals)
    : examiner_(examiner),
      shader_(examiner.shader()),
      trials_(probes_for(shader_, blank.constants)),
      pictures_(paint_all(blank)),
      alpha_(measure_alpha(blank, literals)),
      gain_(measure_gain(blank)) {}

std::vector<Image> Probes::paint_all(const Model& blank) const {
  std::vector<Image> pictures;
  for (const Trial& trial : trials_) {
    const auto [scene, binding] = bind_trial(shader_, trial, blank);
    pictures.push_back(examiner_.paint(scene, binding));
  }
  return pictures;
}

// From how much of the background shows through. That must be the same all over the frame.
double Probes::measure_alpha(const Model& blank, const Literals& literals) const {
  const Effect& kind = blank.constants;
  if (!std::holds_alternative<Spotlight>(kind) || !is_constant(shader_, kind, "color")) return 1;
  auto [scene, binding] = bind_trial(shader_, trials_[0], blank);
  const double added = 255 * (1 - scene.background.r);
  scene.background.r = 1;
  const Image redder = examiner_.paint(scene, binding);
  double sum = 0;
  int least = 255;
  int most = 0;
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) {
      const int through = redder.view().at(x, y)[0] - pictures_[0].view().at(x, y)[0];
      sum += through;
      least = std::min(least, through);
      most = std::max(most, through);
    }
  }
  constexpr int blending_error = 4;  // Steps, in two pictures together.
  if (most - least > blending_error) return 1;
  const double measured = 1 - sum / (added * scene.width * scene.height);
  const double alpha = tidied({measured}, literals.sizes, 0.01)[0];
  constexpr double faintest_readable = 0.05;
  return alpha > faintest_readable && alpha < 1 ? alpha : 1;
}

GainMap Probes::measure_gain(const Model& blank) const {
  auto [scene, binding] = bind_trial(shader_, trials_[0], blank);
  scene.background = grey(0);
  GainMap gain(scene, alpha_ < 1 ? examiner_.paint(scene, binding).view() : pictures_[0].view(),
               alpha_);
  if (std::holds_alternative<Spotlight>(blank.constants) && gain.is_smooth() && gain.is_faint()) {
    scene.draws[0].texture = {};
    gain.sharpen(examiner_.paint(scene, binding).view());
  }
  return gain;
}

std::vector<validation::Observation> Probes::observations(const Model& model) const {
  std::vector<validation::Observation> all;
  for (std::size_t i = 0; i < pictures_.size(); ++i) {
    all.push_back({bind_trial(shader_, trials_[i], model).scene, pictures_[i].view()});
  }
  return all;
}

double Probes::misfit(const Model& model) const { return validation::misfit(observations(model)); }

bool Probes::pass_with(const Model& model) const {
  // Probes have a texel to a pixel, so a correct GPU is hardly ever two steps off.
  constexpr double hopeless_error = 2;
  return std::ranges::all_of(observations(model), [&](const validation::Observation& seen) {
    return examiner_.error_of(seen.scene, seen.picture) < hopeless_error &&
           examiner_.judge(seen.scene, seen.picture, false).passed();
  });
}

}  // namespace spotlit::shader
