#include "shader/identify/forms.hpp"

#include <algorithm>

#include "spotlit/limits.hpp"

namespace spotlit::shader {
namespace {

/// A colour and a strength enter only as a product, which the source tells how to split.
Color spelled_color(const Probes& probes, const Literals& literals) {
  const GainMap& gain = probes.gain();
  std::vector<Color> colors{grey(1)};
  for (const Numbers& rgb : literals.triples) {
    const auto [least, most] = std::ranges::minmax(rgb);
    if (least >= 0 && most <= limits::factor) colors.push_back({rgb[0], rgb[1], rgb[2]});
  }
  Color color = std::ranges::min(colors, {}, [&](const Color& c) { return gain.hue_distance(c); });
  if (gain.hue_distance(color) > 1) color = grey(1);
  color.a = probes.alpha();
  return color;
}

/// No fit of numbers would reach a spotlight's colour and its switch.
Model spotlight_form(const Shader& shader, const Effect& blank, const Probes& probes,
                     const Literals& literals) {
  const auto constant = [&](const char* key) { return is_constant(shader, blank, key); };
  Model form{blank};
  if (constant("color")) {
    const auto [r, g, b, a] = spelled_color(probes, literals);
    if (const Numbers color{r, g, b, a}; color != Numbers(4, 1)) form.set_fitted("color", color);
  }
  if ((constant("strength") || constant("ambient")) && constant("ambient_inside")) {
    std::get<Spotlight>(form.constants).ambient_inside = !probes.gain().is_dark_inside();
  }
  // The probes give a uniform strength or ambient a value that is plain to see.
  form.rough = probes.gain().is_nearly_flat() && !probes.gain().is_flat() && constant("strength") &&
               constant("ambient");
  return form;
}

/// Likeliest first.
std::vector<Model> lighting_forms(const Shader& shader, const Effect& blank) {
  std::vector<Model> forms;
  const std::vector<Variant> variants = variants_of(shader, {.effect = blank});
  for (const Variant& variant : variants) {
    // Where the likeliest eye is the camera, the shader reads it.
    if (variants[0].cocos_eye && !variant.cocos_eye) continue;
    forms.push_back({blank, variant});
    if (variant.cocos_eye || !is_constant(shader, blank, "eye")) continue;
    // V = (0, 0, 1), as many 2D shaders have it.
    forms.push_back({blank, variant});
    forms.back().set_fitted("eye", {0, 0, 1e9});
  }
  return forms;
}

}  // namespace

std::vector<Model> ranked_forms(const Shader& shader, const Effect& blank, const Probes& probes,
                                const Literals& literals) {
  if (std::holds_alternative<Spotlight>(blank)) {
    return {spotlight_form(shader, blank, probes, literals)};
  }
  // Where a fault spoils every form, the likelier ones should stay ahead.
  constexpr double handicap_a_place = 0.02;
  constexpr double handicap_of_phong = 0.17;
  double handicap = 1;
  std::multimap<double, Model> ranked;
  for (Model& form : lighting_forms(shader, blank)) {
    ranked.emplace(probes.misfit(form) * handicap, form);
    std::get<Lighting>(form.constants).highlight = Highlight::phong;
    ranked.emplace(probes.misfit(form) * (handicap + handicap_of_phong), form);
    handicap += handicap_a_place;
  }
  std::vector<Model> forms;
  for (auto& [score, form] : ranked) forms.push_back(std::move(form));
  return forms;
}

}  // namespace spotlit::shader
