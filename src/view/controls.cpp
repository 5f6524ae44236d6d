#include "view/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scene/resolve.hpp"
#include "spotlit/limits.hpp"

namespace spotlit::view {
namespace {

/// So that printed values look like typed ones.
double to_digits(double value, int digits) {
  if (std::abs(value) < 1e-9) return 0;
  const double scale = std::pow(10, digits - 1 - std::floor(std::log10(std::abs(value))));
  return scale >= 1 ? std::round(value * scale) / scale : std::round(value);
}

/// Scales a value, and lifts it from 0 by starting at `least`.
void turn_value(double& value, int steps, double least) {
  const double size = std::max(std::abs(value), least) * std::pow(1.1, steps);
  value = size < least ? 0 : std::copysign(to_digits(std::min(size, limits::factor), 3), value);
}

/// One pixel's height in the effect's units.
double pixel_in(Space space, const Scene& scene) {
  return std::abs(space_map(space, scene.width, scene.height).scale.y);
}

bool turn_spotlight(Spotlight& spot, Knob knob, int steps, const Scene& scene) {
  if (knob == Knob::radius) {
    spot.radius = with_defaults(spot, scene.width, scene.height).radius;
    turn_value(*spot.radius, steps, pixel_in(spot.space, scene));
  }
  if (knob == Knob::strength) turn_value(spot.strength, steps, 0.01);
  return knob == Knob::radius || knob == Knob::strength;
}

bool turn_light(Lighting& lighting, Light& light, Knob knob, int steps, const Scene& scene) {
  const double pixel = pixel_in(lighting.space, scene);
  switch (knob) {
    case Knob::radius:
      if (light.radius) turn_value(*light.radius, steps, pixel);
      return light.radius.has_value();
    case Knob::height:
      light.position ? turn_value(light.position->z, steps, pixel)
                     : turn_value(light.direction->z, steps, 0.01);
      break;
    case Knob::shininess:
      turn_value(lighting.shininess, steps, 0.5);
      break;
    case Knob::strength:
      turn_value(light.intensity, steps, 0.01);
      break;
  }
  return true;
}

std::string describe_light(const Lighting& lighting, const Light& light) {
  const Vec3 v = light.position ? *light.position : *light.direction;
  return fmt::format("{} [{:g}, {:g}, {:g}]{}, intensity {:g}, shininess {:g}",
                     light.position ? "position" : "direction", v.x, v.y, v.z,
                     light.radius ? fmt::format(", radius {:g}", *light.radius) : "",
                     light.intensity, lighting.shininess);
}

}  // namespace

void Controls::load(Scene scene) {
  scene_ = std::move(scene);
  as_loaded_ = scene_.effects;
  std::set<std::string_view> used;
  for (const Draw& draw : scene_.draws) used.insert(draw.effect);
  choices_.clear();
  for (const auto& [name, effect] : scene_.effects) {
    if (!used.contains(name)) continue;
    const auto* lighting = std::get_if<Lighting>(&effect);
    const std::size_t count = lighting != nullptr ? lighting->lights.size() : 1;
    for (std::size_t light = 0; light < count; ++light) choices_.push_back({name, light});
  }
  // A directional light makes a poor first choice, since it has no place to follow the pointer to.
  std::stable_partition(choices_.begin(), choices_.end(), [&](const Choice& choice) {
    const auto* lighting = std::get_if<Lighting>(&scene_.effects.at(choice.effect));
    return lighting == nullptr || lighting->lights[choice.light].position.has_value();
  });
  if (chosen_ >= choices_.size()) chosen_ = 0;
}

void Controls::choose_next() {
  if (!choices_.empty()) chosen_ = (chosen_ + 1) % choices_.size();
}

void Controls::move_to(Vec2 pixel) {
  if (choices_.empty()) return;
  Effect& effect = scene_.effects.at(choices_[chosen_].effect);
  const Space space = space_of(effect);
  const SpaceMap to_space = space_map(space, scene_.width, scene_.height);
  const Vec2 exact = to_space(pixel.x, pixel.y);
  const Vec2 point{to_digits(exact.x, 4), to_digits(exact.y, 4)};
  if (auto* spot = std::get_if<Spotlight>(&effect)) {
    spot->center = point;
    return;
  }
  Light& light = std::get<Lighting>(effect).lights[choices_[chosen_].light];
  if (light.position) {
    light.position = {point.x, point.y, light.position->z};
    return;
  }
  const Vec2 middle = to_space(scene_.width / 2.0, scene_.height / 2.0);
  const double half_height = pixel_in(space, scene_) * scene_.height / 2;
  light.direction = {to_digits((middle.x - exact.x) / half_height, 3),
                     to_digits((middle.y - exact.y) / half_height, 3), light.direction->z};
}

bool Controls::turn(Knob knob, int steps) {
  if (choices_.empty()) return false;
  Effect& effect = scene_.effects.at(choices_[chosen_].effect);
  if (auto* spot = std::get_if<Spotlight>(&effect)) {
    return turn_spotlight(*spot, knob, steps, scene_);
  }
  auto& lighting = std::get<Lighting>(effect);
  return turn_light(lighting, lighting.lights[choices_[chosen_].light], knob, steps, scene_);
}

std::string Controls::describe() const {
  if (choices_.empty()) return "no light to move";
  const auto& [name, light] = choices_[chosen_];
  const Effect& effect = scene_.effects.at(name);
  if (const auto* lighting = std::get_if<Lighting>(&effect)) {
    return fmt::format("{}.lights.{}: {}", name, light,
                       describe_light(*lighting, lighting->lights[light]));
  }
  const Spotlight spot = with_defaults(std::get<Spotlight>(effect), scene_.width, scene_.height);
  return fmt::format("{}: center [{:g}, {:g}], radius {:g}, strength {:g}", name, spot.center->x,
                     spot.center->y, *spot.radius, spot.strength);
}

}  // namespace spotlit::view
