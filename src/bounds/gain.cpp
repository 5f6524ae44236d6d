#include "bounds/gain.hpp"

#include <optional>

#include "bounds/outline.hpp"

namespace spotlit::bounds {
namespace {

using LightValues = shading::LightParameters<double>;

constexpr Gain no_gain{{}, {}};

bool overflows(Interval squared_distance) {
  constexpr double largest_half = 65504;
  return side_of(widen_relative(squared_distance, 0x1p-8), largest_half) == Side::above;
}

/// The distance along the surface past which a light with an edge adds nothing.
double end_of(const shading::Fade<double>& edge) {
  return (edge.radius + feather_of(edge)) * (1 + 8 * float_ulp);
}

bool out_of_reach(const LightValues& light, Interval x, Interval y) {
  const Box3 offset = shading::light_offset(light, x, y);
  if (light.has_edge &&
      square(offset.x).low + square(offset.y).low > shading::square(end_of(light.edge))) {
    return true;
  }
  return light.has_cone && shading::light_reach(light, offset).high == 0;
}

/// A light at an infinite distance has L = 0, and reaches nothing if it fades.
std::optional<LightValues> after_overflow(LightValues light) {
  if (light.has_edge || light.has_falloff) return std::nullopt;
  light.directional = true;
  light.position = {};
  return light;
}

Channels channels_of(const shading::Rgb<Interval>& color) { return {color.r, color.g, color.b}; }

Exponent exponent_for(const ResolvedLighting& lit, const Allowances& allowances) {
  double strength = 1;
  for (const LightValues& light : lit.lights) {
    strength += std::max({light.color.r, light.color.g, light.color.b}) * lit.material.specular /
                light.constant;
  }
  const double dark = 1e-6 / strength;
  const double shininess = lit.material.shininess;
  return {shininess, allowances.cosine, shininess > 0 ? std::pow(dark, 1 / shininess) : 0, dark};
}

/// Whether the gain is continuous, and no quirk changes how lights add up.
bool is_smooth(const ResolvedLighting& lit, const Quirks& quirks) {
  const auto is_hard = [](const LightValues& light) {
    return (light.has_edge && light.edge.inverse_feather == 0) ||
           (light.has_cone && light.cone_edge.inverse_feather == 0);
  };
  return lit.material.shininess > 0 && std::ranges::none_of(lit.lights, is_hard) &&
         !quirks.light_overflows && !quirks.eye_overflows && quirks.diffuse_scale == 1 &&
         quirks.highlight == HighlightFault::none;
}

/// Only an uncertain texel makes an exact normal this vague.
bool is_vague(const Box3& normal) { return shading::squared_length(radius(normal)) > 1e-8; }

/// Where each light may add something.
std::vector<Box> light_boxes(const ResolvedLighting& lit, const SpaceMap& to_space,
                             const Scene& scene, const Allowances& allowances,
                             const Quirks& quirks) {
  const double margin = 1 + allowances.position * std::max(scene.width, scene.height);
  std::vector<Box> boxes;
  boxes.reserve(lit.lights.size());
  for (const LightValues& light : lit.lights) {
    const bool everywhere = !light.has_edge || quirks.overflow_is_black;
    boxes.push_back(everywhere ? Box{0, 0, scene.width, scene.height}
                               : pixels_near({light.position.x, light.position.y},
                                             end_of(light.edge), margin, to_space, scene));
  }
  return boxes;
}

}  // namespace

Box pixels_near(Vec2 point, double reach, double margin, const SpaceMap& to_space,
                const Scene& scene) {
  const auto span = [&](double centre, double offset, double scale) {
    return widen(around(centre - offset, reach) * (1 / scale), margin);
  };
  return pixels_in(span(point.x, to_space.offset.x, to_space.scale.x),
                   span(point.y, to_space.offset.y, to_space.scale.y), scene);
}

EffectBounds::EffectBounds(const Effect& effect, const Scene& scene, const Allowances& allowances,
                           const Quirks& quirks)
    : effect_(resolve(effect, scene.width, scene.height)),
      quirks_(quirks),
      to_space_(space_map_of(effect_)) {
  if (quirks.light_flip_y) {
    to_space_.offset.y += to_space_.scale.y * scene.height;
    to_space_.scale.y = -to_space_.scale.y;
  }
  to_space_.offset = to_space_(-quirks.light_shift.x, -quirks.light_shift.y);

  if (const auto* spot = std::get_if<ResolvedSpotlight>(&effect_)) {
    opaque_ = spot->opaque;
    alpha_ = spot->alpha;
    return;
  }
  const auto& lit = std::get<ResolvedLighting>(effect_);
  material_ = {lit.material.eye, exponent_for(lit, allowances), lit.material.specular,
               lit.material.phong};
  lights_ = {light_boxes(lit, to_space_, scene, allowances, quirks), scene.width, scene.height};
  single_valued_ = allowances.exact() && is_smooth(lit, quirks);
}

[[gnu::flatten]] Gain EffectBounds::gain(int column, int row, Vec2 error,
                                         const Box3* normal) const {
  const Place place{
      column, row, around(column + 0.5, error.x) * to_space_.scale.x + Interval(to_space_.offset.x),
      around(row + 0.5, error.y) * to_space_.scale.y + Interval(to_space_.offset.y)};
  if (const auto* spot = std::get_if<ResolvedSpotlight>(&effect_)) {
    return spotlight(*spot, place.x, place.y);
  }
  const auto& lit = std::get<ResolvedLighting>(effect_);
  if (normal == nullptr) {
    return single_valued_ ? exact_lighting(lit, place, shading::Flat{})
                          : lighting(lit, place, shading::Flat{});
  }
  return single_valued_ && !is_vague(*normal) ? exact_lighting(lit, place, middle(*normal))
                                              : lighting(lit, place, *normal);
}

template <class Normal>
Gain EffectBounds::exact_lighting(const ResolvedLighting& lit, const Place& place,
                                  const Normal& normal) const {
  const double x = place.x.middle();
  const double y = place.y.middle();
  const auto view = shading::view_direction(lit.material.eye, x, y);
  shading::Rgb<double> sum = lit.material.ambient;
  lights_.each_near(place.column, place.row, [&](std::size_t index) {
    const LightValues& light = lit.lights[index];
    if (out_of_reach(light, place.x, place.y)) return;
    const auto terms = shading::light_terms(lit.material, light, x, y, normal, view);
    sum = shading::add_light(sum, light, terms, lit.material.specular);
  });
  return {channels_of(shading::spread<Interval>(sum))};
}

Gain EffectBounds::spotlight(const ResolvedSpotlight& spot, Interval x, Interval y) const {
  const auto& values = spot.parameters;
  Interval distance = shading::spotlight_distance(values, x, y);
  if (quirks_.light_overflows && overflows(square(distance))) {
    if (quirks_.overflow_is_black) return no_gain;
    distance = Interval(1e30);
  }
  if (quirks_.negative_pow &&
      (side_of(x, values.center_x) == Side::below || side_of(y, values.center_y) == Side::below)) {
    distance = Interval(0);
  }
  return {channels_of(shading::spotlight_gain(values, distance))};
}

template <class Normal>
Gain EffectBounds::lighting(const ResolvedLighting& lit, const Place& place,
                            const Normal& normal) const {
  const Interval x = place.x;
  const Interval y = place.y;
  const auto too_far = [&](const shading::Vector<double>& target) {
    return overflows(squared_length(shading::offset_to(target, x, y)));
  };
  const bool blind = quirks_.eye_overflows && too_far(material_.eye);
  if (blind && quirks_.overflow_is_black && !quirks_.light_overflows) return no_gain;
  const Box3 view = blind ? Box3{} : shading::view_direction(material_.eye, x, y);

  auto sum = shading::spread<Interval>(lit.material.ambient);
  shading::Rgb<Interval> apart{};
  const auto add = [&](const LightValues& light) {
    auto terms = shading::light_terms(material_, light, x, y, normal, view);
    terms.diffuse = terms.diffuse * quirks_.diffuse_scale;
    if (quirks_.highlight != HighlightFault::none) {
      apart = shading::add_light(apart, light,
                                 {terms.to_light, Interval(0), terms.highlight, terms.reach},
                                 material_.specular);
      terms.highlight = Interval(0);
    }
    sum = shading::add_light(sum, light, terms, material_.specular);
  };
  bool black = false;
  lights_.each_near(place.column, place.row, [&](std::size_t index) {
    const LightValues& light = lit.lights[index];
    if (!quirks_.light_overflows || light.directional || !too_far(light.position)) {
      if (!out_of_reach(light, x, y)) add(light);
    } else if (quirks_.overflow_is_black) {
      black = true;
    } else if (const auto broken = after_overflow(light)) {
      add(*broken);
    }
  });
  return black ? no_gain : Gain{channels_of(sum), channels_of(apart)};
}

}  // namespace spotlit::bounds
