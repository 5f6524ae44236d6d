#include "cpu/effect_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cpu/highlight_bound.hpp"

namespace spotlit::cpu {
namespace {

/// A bound on the relative error of a few float operations.
constexpr double float_error = 0x1p-22;
/// A worst-case error in the gain that is still a quarter of a step.
constexpr double harmless_error = 1e-3;

float to_float(double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); }

shading::Vector<float> float_vector(const shading::Vector<double>& v) {
  return {to_float(v.x), to_float(v.y), to_float(v.z)};
}

shading::Fade<float> float_fade(const shading::Fade<double>& edge) {
  return {to_float(edge.radius),
          edge.inverse_feather == 0 ? 0 : to_float(std::max(edge.inverse_feather, 1e-30))};
}

double brightest(const shading::Rgb<double>& c) { return std::max({c.r, c.g, c.b}); }

double peak_strength(const shading::LightParameters<double>& light) {
  const double nearest = std::abs(light.position.z);
  return brightest(light.color) /
         (light.constant + (light.linear + light.quadratic * nearest) * nearest);
}

/// How much a strong light magnifies an error. Past 1 it mostly saturates.
double magnification(double strength) { return std::sqrt(std::clamp(strength, 1.0, 64.0)); }

/// The values over which an edge may be neither 1 nor 0, when they carry this error.
Range blurred(const shading::Fade<double>& edge, double error) {
  const double feather = feather_of(edge);
  const double margin = 4 * (error + float_error * std::min(feather, 1e30));
  return {edge.radius - margin, edge.radius + feather + margin};
}

bool is_hair_thin(const shading::Fade<double>& edge, double error, double strength) {
  constexpr double steepest_ease = 1.5;
  return steepest_ease * edge.inverse_feather * error * magnification(strength) > harmless_error;
}

/// The least |L + V|^2 over a patch. No light in front of the surface can quite oppose the eye.
double shortest_halfway2(const ResolvedLighting& lighting, const Patch& patch) {
  const shading::Vector<double>& eye = lighting.material.eye;
  const auto in_front = [](const auto& light) {
    return light.position.z >= 0 && squared_length(light.position) > 0;
  };
  if (eye.z <= 0 || !std::ranges::all_of(lighting.lights, in_front)) return 0;
  const double aside = shading::planar_length(std::abs(eye.x - patch.middle.x) + patch.half_size.x,
                                              std::abs(eye.y - patch.middle.y) + patch.half_size.y);
  return 2 - 2 * aside / shading::planar_length(aside, eye.z);
}

/// The most that cutting atanh's series short adds to a pixel, as a share of full brightness. It
/// uses no libm function that could sway the choice from one machine to the next.
double series_error(int terms, double shininess, double strength) {
  // The logarithm lacks n u^p / p. That shows most at n u = p, where the highlight is e^-p, or
  // further out, where a very strong one stops saturating.
  const int p = 2 * terms + 1;
  const double saturated = (std::ilogb(std::max(strength, 0.5)) + 1) * std::numbers::ln2;
  const double u = std::max<double>(p, saturated) / std::max(shininess, 1.0);
  double omitted = std::max(shininess, 1.0) / p;
  double visible = std::max(strength, 1.0);
  for (int i = 0; i < p; ++i) {
    omitted *= u;
    visible /= std::numbers::e;
  }
  return omitted * std::min(visible, 1.0);
}

/// `strength` is the most that a highlight of 1 adds to the gain, over all lights.
/// `halfway2` is the least |L + V|^2.
Exponent plan_exponent(double shininess, double strength, double layers, double halfway2) {
  const auto suffice = [&](int terms) {
    return series_error(terms, shininess, strength) * layers < 1e-4;
  };
  const double slope = -shininess * std::numbers::log2e;
  // What is cut off comes to less than 2^-12 of full brightness, or 0.06 of a step.
  const int cutoff = std::max(-13 - std::ilogb(std::max(strength, 1.0) * layers), -125);
  return {.series = {to_float(slope), to_float(slope / 3), to_float(slope / 5)},
          .per_octave = to_float(-shininess / 2),
          .cutoff = static_cast<float>(cutoff),
          .terms = suffice(2) ? 2 : (suffice(3) ? 3 : 0),
          .dull = 2 * float_error * shininess < 4e-4 * halfway2};
}

}  // namespace

EffectPlan::EffectPlan(const Effect& effect, const Scene& scene, double layers)
    : exact_(resolve(effect, scene.width, scene.height)),
      to_space_(space_map_of(exact_)),
      frame_({0, 0, scene.width, scene.height}, to_space_),
      layers_(layers) {
  parameters_.middle_x = to_float((scene.width - 1) / 2.0);
  parameters_.middle_y = to_float((scene.height - 1) / 2.0);
  parameters_.scale_x = to_float(to_space_.scale.x);
  parameters_.scale_y = to_float(to_space_.scale.y);
  std::visit([this](const auto& resolved) { plan(resolved); }, exact_);
}

Gain EffectPlan::spotlight_gain_over(const Patch& patch) const {
  if (!not_inside_spot_.touches(patch)) return Gain::inside_spot;
  return not_outside_spot_.touches(patch) ? Gain::spotlight : Gain::outside_spot;
}

bool EffectPlan::highlights_flat(std::size_t light, const Patch& patch) const {
  const auto& lighting = std::get<ResolvedLighting>(exact_);
  return highest_cosine(lighting.material, lighting.lights[light], patch) > cutoff_cosine_;
}

shading::Vector<float> EffectPlan::from_middle(const shading::Vector<double>& point) const {
  return float_vector({point.x - frame_.middle.x, point.y - frame_.middle.y, point.z});
}

double EffectPlan::rounding_near(Vec2 point) const {
  return float_error / 2 *
         std::max({std::abs(point.x - frame_.middle.x), std::abs(point.y - frame_.middle.y),
                   frame_.half_size.x, frame_.half_size.y});
}

Range EffectPlan::plan_ring(Vec2 center, double aspect, const shading::Fade<double>& edge,
                            double strength) {
  const double error = rounding_near(center) * std::max(aspect, 1.0) + float_error * edge.radius;
  const Range ring = blurred(edge, error);
  const bool square_overflows = error > 1e11;
  if (square_overflows || is_hair_thin(edge, error, strength)) {
    delicate_.push_back(Zone::ring(center, aspect, {square_overflows ? 0 : ring.low, ring.high}));
  }
  return ring;
}

void EffectPlan::plan_closeness(const shading::Vector<double>& point, double shininess,
                                double strength) {
  // A highlight changes by at most 0.6 sqrt(n) a radian.
  const double sensitivity = std::max(1.0, 0.6 * std::sqrt(shininess)) * magnification(strength);
  const double too_close = rounding_near({point.x, point.y}) * sensitivity / harmless_error;
  if (std::abs(point.z) < too_close) {
    delicate_.push_back(Zone::ring({point.x, point.y}, 1, {.high = too_close}));
  }
}

void EffectPlan::plan(const ResolvedSpotlight& spot) {
  const auto& given = spot.parameters;
  const Vec2 center{given.center_x, given.center_y};
  const shading::Vector<float> offset = from_middle({center.x, center.y, 0});
  parameters_.spotlight = {offset.x,
                           offset.y,
                           to_float(given.aspect),
                           float_fade(given.edge),
                           to_float(given.strength),
                           to_float(given.ambient),
                           to_floats(given.color),
                           given.ambient_inside};
  const Range ring =
      plan_ring(center, given.aspect, given.edge, given.strength * brightest(given.color));
  not_inside_spot_ = Zone::ring(center, given.aspect, {.low = ring.low});
  not_outside_spot_ = Zone::ring(center, given.aspect, {.high = ring.high});
}

void EffectPlan::plan(const ResolvedLighting& lighting) {
  const auto& material = lighting.material;
  lights_.reserve(lighting.lights.size());
  reaches_.reserve(lighting.lights.size());
  double highlights = 0;
  for (const auto& light : lighting.lights) {
    plan_light(light, material);
    highlights += peak_strength(light) * material.specular;
  }
  plan_closeness(material.eye, material.shininess, highlights);
  parameters_.material = {
      from_middle(material.eye), to_floats(material.ambient),
      plan_exponent(material.shininess, highlights, layers_, shortest_halfway2(lighting, frame_)),
      to_float(material.specular), material.phong};
  // Below the cut-off by far more than the kernels' error.
  cutoff_cosine_ =
      std::exp2((parameters_.material.shininess.cutoff - 0.25) / material.shininess) - 1e-3;
}

void EffectPlan::plan_light(const shading::LightParameters<double>& light,
                            const shading::MaterialParameters<double>& material) {
  const shading::LightParameters<float> floats{
      light.directional ? float_vector(light.position) : from_middle(light.position),
      to_floats(light.color),
      float_fade(light.edge),
      to_float(light.constant),
      to_float(light.linear),
      to_float(light.quadratic),
      float_vector(light.cone_axis),
      float_fade(light.cone_edge),
      light.directional,
      light.has_edge,
      light.has_falloff,
      light.has_cone};
  lights_.push_back({floats, material.specular != 0});
  Reach& reach = reaches_.emplace_back();
  if (light.directional) return;
  const Vec2 center{light.position.x, light.position.y};
  const double strength = peak_strength(light);
  plan_closeness(light.position, material.shininess, strength);
  if (light.has_edge) {
    reach.disc = Zone::ring(center, 1, {.high = plan_ring(center, 1, light.edge, strength).high});
  }
  if (light.has_cone) {
    // Outside the delicate zone next to the light, its direction is good to harmless_error.
    const double turn =
        std::min(rounding_near(center) / std::abs(light.position.z), harmless_error);
    const double sine = std::sqrt(std::max(1 - shading::square(light.cone_edge.radius), 0.0));
    const Range edge = blurred(light.cone_edge, float_error + turn);
    if (is_hair_thin(light.cone_edge, float_error + turn * sine, strength)) {
      delicate_.push_back(Zone::cone(light, edge));
    }
    reach.cone = Zone::cone(light, {.high = edge.high});
  }
  has_local_lights_ = has_local_lights_ || light.has_edge || light.has_cone;
}

}  // namespace spotlit::cpu
