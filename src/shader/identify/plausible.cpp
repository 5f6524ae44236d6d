#include "shader/identify/plausible.hpp"

#include <algorithm>
#include <cmath>

namespace spotlit::shader {
namespace {

/// A scale this near 1, on something that uniforms already scale, is a slip and not a choice.
bool is_slip(double scale) { return scale != 1 && std::abs(scale - 1) < 0.1; }

bool could_be_meant(const Shader& shader, const Spotlight& spot) {
  const auto constant = [&](const char* key) { return is_constant(shader, spot, key); };
  constexpr double widest_screen = 5;
  const double aspect = spot.aspect.value_or(1);
  const bool uncorrected = spot.space == Space::ndc && spot.aspect == 1;
  if (constant("aspect") && (uncorrected || aspect < 1 / widest_screen || aspect > widest_screen)) {
    return false;
  }
  const Color& c = spot.color;
  const bool scaled = !constant("strength") || !constant("ambient");
  const bool slipped = (is_slip(c.r) && is_slip(c.g) && is_slip(c.b)) || is_slip(c.a);
  const bool black = std::max({c.r, c.g, c.b}) < 0.01;
  return !(constant("color") && (black || (scaled && slipped)));
}

bool could_be_meant(const Shader& shader, const Lighting& lighting) {
  const Light& light = lighting.lights.at(0);
  const bool highlight_lost = lighting.specular == 0 && !is_constant(shader, lighting, "shininess");
  const auto& [constant, linear, quadratic] = light.falloff;
  // A falloff that ignores distance only scales what the intensity has settled.
  const bool rescaled =
      is_constant(shader, lighting, "lights.0.falloff") && constant != 1 && linear + quadratic == 0;
  return !highlight_lost && !rescaled && !is_slip(light.intensity) && !is_slip(constant) &&
         (!lighting.eye || lighting.eye->z > 0);
}

}  // namespace

bool is_plausible(const Shader& shader, const Model& model) {
  return std::visit([&](const auto& effect) { return could_be_meant(shader, effect); },
                    model.constants);
}

}  // namespace spotlit::shader
