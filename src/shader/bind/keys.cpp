#include "shader/bind/keys.hpp"

#include <algorithm>
#include <charconv>

#include "scene/resolve.hpp"
#include "spotlit/limits.hpp"
#include "validate/words.hpp"

namespace spotlit::shader {
namespace {

/// Reads one member's components, or first writes them.
struct Access {
  const Numbers* given;
  Numbers found{};

  void operator()(double& number) {
    if (given != nullptr && found.size() < given->size()) number = (*given)[found.size()];
    found.push_back(number);
  }
  void operator()(bool& flag) {
    double number = flag ? 1 : 0;
    (*this)(number);
    flag = number != 0;
  }
  void operator()(Vec2& v) { each(v.x, v.y); }
  void operator()(Vec3& v) { each(v.x, v.y, v.z); }
  void operator()(Falloff& f) { each(f.constant, f.linear, f.quadratic); }
  void operator()(Color& c) {
    if (given != nullptr && given->size() == 1) c = grey(given->front());
    each(c.r, c.g, c.b, c.a);
  }
  template <class Value>
  void operator()(std::optional<Value>& value) {
    if (given != nullptr && !value) value.emplace();
    if (value) (*this)(*value);
  }
  template <class... Parts>
  void each(Parts&... parts) {
    ((*this)(parts), ...);
  }
};

void access_key(Spotlight& spot, std::string_view key, Access& access) {
  if (key == "center") access(spot.center);
  if (key == "radius") access(spot.radius);
  if (key == "feather") access(spot.feather);
  if (key == "aspect") access(spot.aspect);
  if (key == "strength") access(spot.strength);
  if (key == "ambient") access(spot.ambient);
  if (key == "color") access(spot.color);
  if (key == "opaque") access(spot.opaque);
  if (key == "ambient_inside") access(spot.ambient_inside);
}

void access_key(Light& light, std::string_view key, Access& access) {
  if (key == "position") access(light.position);
  if (key == "direction") access(light.direction);
  if (key == "color") access(light.color);
  if (key == "intensity") access(light.intensity);
  if (key == "ambient") access(light.ambient);
  if (key == "radius") access(light.radius);
  if (key == "feather") access(light.feather);
  if (key == "falloff") access(light.falloff);
  if (key.starts_with("cone.") && access.given != nullptr && !light.cone) light.cone.emplace();
  if (!light.cone) return;
  if (key == "cone.direction") access(light.cone->direction);
  if (key == "cone.inner") access(light.cone->inner);
  if (key == "cone.outer") access(light.cone->outer);
}

void access_key(Lighting& lighting, std::string_view key, Access& access) {
  if (key == "ambient") access(lighting.ambient);
  if (key == "shininess") access(lighting.shininess);
  if (key == "specular") access(lighting.specular);
  if (key == "eye") access(lighting.eye);
  if (const auto index = light_of(key); index && *index < lighting.lights.size()) {
    access_key(lighting.lights[*index], leaf_of(key), access);
  }
}

}  // namespace

const std::vector<std::string_view>& keys_of(const Effect& effect) {
  static const std::vector<std::string_view> spotlight{"center", "radius",   "feather",
                                                       "aspect", "strength", "ambient",
                                                       "color",  "opaque",   "ambient_inside"};
  static const std::vector<std::string_view> lighting{"ambient",
                                                      "shininess",
                                                      "specular",
                                                      "eye",
                                                      "lights.0.position",
                                                      "lights.0.direction",
                                                      "lights.0.color",
                                                      "lights.0.intensity",
                                                      "lights.0.ambient",
                                                      "lights.0.radius",
                                                      "lights.0.feather",
                                                      "lights.0.falloff",
                                                      "lights.0.cone.direction",
                                                      "lights.0.cone.inner",
                                                      "lights.0.cone.outer"};
  return std::holds_alternative<Spotlight>(effect) ? spotlight : lighting;
}

bool is_key_of(const Effect& effect, std::string_view key) {
  const std::string first = (light_of(key) ? "lights.0." : "") + std::string(leaf_of(key));
  return std::ranges::count(keys_of(effect), first) > 0;
}

std::optional<std::size_t> light_of(std::string_view key) {
  constexpr std::string_view prefix = "lights.";
  if (!key.starts_with(prefix)) return std::nullopt;
  std::size_t index = 0;
  const char* end = key.data() + key.size();
  const auto [after, error] = std::from_chars(key.data() + prefix.size(), end, index);
  const bool valid =
      error == std::errc{} && after != end && *after == '.' && index < limits::lights;
  return valid ? std::optional(index) : std::nullopt;
}

std::string_view leaf_of(std::string_view key) {
  return light_of(key) ? key.substr(key.find('.', key.find('.') + 1) + 1) : key;
}

Numbers value_of(const Effect& effect, std::string_view key) {
  Access access{nullptr};
  std::visit([&](auto copy) { access_key(copy, key, access); }, effect);
  return access.found;
}

void set_value(Effect& effect, std::string_view key, const Numbers& value) {
  Access access{&value};
  std::visit([&](auto& chosen) { access_key(chosen, key, access); }, effect);
}

void reverse_switch(Effect& effect, std::string_view key) {
  set_value(effect, key, {1 - value_of(effect, key).at(0)});
}

bool is_black(const Color& color) { return color.r == 0 && color.g == 0 && color.b == 0; }

Effect with_frame_defaults(const Effect& effect, int width, int height) {
  return std::visit(
      [&](const auto& given) -> Effect { return with_defaults(given, width, height); }, effect);
}

std::string format_value(const Effect& effect, std::string_view key) {
  Numbers value = value_of(effect, key);
  if (std::ranges::count(switch_keys, key) > 0) return value.at(0) != 0 ? "true" : "false";
  if (value.size() == 4 && value[3] == 1) {  // An opaque colour, which may be a grey.
    value.resize(value[0] == value[1] && value[1] == value[2] ? 1 : 3);
  }
  return validation::values_text(value);
}

}  // namespace spotlit::shader
