#include "shader/bind/carriers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/resolve.hpp"
#include "spotlit/spelling.hpp"

namespace spotlit::shader {
namespace {

using Conversion = Carrier::Conversion;

struct CocosName {
  std::string_view name;
  std::string_view key;
  bool for_spotlight;
  Conversion conversion;
};

constexpr std::array<CocosName, 10> cocos_names{{
    {"light_center", "center", true, Conversion::to_ndc},
    {"light_radius", "radius", true, Conversion::to_ndc},
    {"light_feather", "feather", true, Conversion::to_ndc},
    {"wh_ratio", "aspect", true, Conversion::to_ndc},
    {"light_strength", "strength", true, Conversion::none},
    {"light_color", "color", true, Conversion::none},
    {"ambient_strength", "ambient", true, Conversion::none},
    {"lightPos", "lights.0.position", false, Conversion::light_position},
    {"lightColor", "lights.0.color", false, Conversion::light_color},
    {"ambientLight", "ambient", false, Conversion::ambient},
}};

const CocosName* cocos_name(std::string_view name) {
  const auto* found = std::ranges::find(cocos_names, name, &CocosName::name);
  return found == cocos_names.end() ? nullptr : found;
}

bool is_role(const Input& input, std::string_view role) {
  if (input.is_sampler) return role == "texture" || role == "normal_map";
  return role == "resolution" || role == "alpha_test" || cocos_name(role) != nullptr ||
         is_key_of(Spotlight{}, role) || is_key_of(Lighting{}, role);
}

/// "light_cone_inner" is "lights.0.cone.inner".
std::string dotted(std::string_view name) {
  constexpr std::string_view cone = "light_cone_";
  constexpr std::string_view light = "light_";
  if (name.starts_with(cone)) return "lights.0.cone." + std::string(name.substr(cone.size()));
  if (name.starts_with(light)) return "lights.0." + std::string(name.substr(light.size()));
  return std::string(name);
}

/// Between pixels and ndc: the uniform is value * scale + offset, component by component.
SpaceMap ndc_map(const Carrier& carrier, const Effect& effect, const Canvas& canvas) {
  const double width = canvas.width;
  const double height = canvas.height;
  if (space_of(effect) == Space::ndc) return {Space::ndc, {1, 1}, {}};
  if (carrier.key == "center") return space_map(Space::ndc, canvas.width, canvas.height);
  return {Space::ndc, {carrier.key == "aspect" ? width / height : 2 / height, 1}, {}};
}

/// Stands in for a radius or a cone that the light does not have, so that it reaches everywhere.
Numbers without_limit(const Light& light, std::string_view key) {
  if (!light.radius && key == "radius") return {1e6};
  if (!light.radius && key == "feather") return {1};
  if (!light.cone && key == "cone.direction") return {0, 0, -1};
  if (!light.cone && key.starts_with("cone.")) return {key == "cone.inner" ? 179.0 : 180.0};
  return {};
}

/// `sign` is 1 on the way to the uniform, and -1 on the way back.
void convert_position(Numbers& position, double sign, const Effect& effect, const Canvas& canvas) {
  if (!canvas.cocos) return;
  if (space_of(effect) == Space::pixels && position.size() > 1) {
    position[1] = canvas.height - position[1];
  } else if (position.size() > 2) {
    position[2] += sign * sprite_depth(space_of(effect), canvas);
  }
}

}  // namespace

std::string role_by_name(const Input& input, bool in_cocos) {
  const std::string& name = input.name;
  std::string role = name.starts_with("u_") ? dotted(name.substr(2)) : "";
  if (name == "shininess" || cocos_name(name) != nullptr) role = name;
  if (in_cocos && (name == "texture" || name == "cc_spriteTexture")) role = "texture";
  if (in_cocos && name == "alphaThreshold") role = "alpha_test";
  return is_role(input, role) ? role : "";
}

std::string role_by_key(const Input& input, std::string_view key) {
  const std::string_view given = key;
  constexpr std::string_view effects = "effects.";  // The whole path may be given, as for --set.
  if (key.starts_with(effects)) key.remove_prefix(key.find('.', effects.size()) + 1);
  if (is_role(input, key)) return std::string(key);
  if (is_role(input, dotted(key))) return dotted(key);

  std::vector<std::string_view> known{"texture", "normal_map"};
  if (!input.is_sampler) {
    known = keys_of(Spotlight{});
    known.insert(known.end(), keys_of(Lighting{}).begin(), keys_of(Lighting{}).end());
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("--bind {}={}: {}{}", input.name, given,
                          input.is_sampler ? "a sampler takes texture or normal_map"
                                           : "no effect has this key",
                          suggestion(key, known)));
}

std::size_t Carrier::components() const {
  const std::size_t size = input->size == 0 ? 4 : input->size;
  // Only a spotlight's colour has an alpha that counts.
  return size == 4 && (!input->alpha_read || key != "color") ? 3 : size;
}

std::vector<Carrier> carriers_of(const Shader& shader, const Effect& effect) {
  std::vector<Carrier> carriers;
  for (const Input& input : shader.inputs) {
    const CocosName* name = cocos_name(input.role);
    if (name != nullptr && name->for_spotlight == std::holds_alternative<Spotlight>(effect)) {
      carriers.push_back({&input, std::string(name->key), name->conversion});
    } else if (is_key_of(effect, input.role)) {
      carriers.push_back({&input, input.role, Conversion::none});
    }
  }
  return carriers;
}

const Carrier* carrier_of(const std::vector<Carrier>& carriers, std::string_view key) {
  const auto found = std::ranges::find_if(carriers, [&](const Carrier& carrier) {
    const bool shared =
        carrier.conversion == Conversion::light_color && key == "lights.0.intensity";
    return carrier.input->used && (carrier.key == key || shared);
  });
  return found == carriers.end() ? nullptr : &*found;
}

bool is_foreign(const Input& input, const std::vector<Carrier>& carriers) {
  const bool supplied = input.role == "texture" || input.role == "normal_map" ||
                        input.role == "resolution" || input.role == "alpha_test";
  return !supplied && (input.from_command_line || !input.name.starts_with("cc_")) &&
         std::ranges::find(carriers, &input, &Carrier::input) == carriers.end();
}

Light stand_in_light(Space space, const Canvas& canvas) {
  if (space == Space::ndc) return {.position = Vec3{0, 0, 1}};
  return {.position = Vec3{canvas.width / 2.0, canvas.height / 2.0, canvas.height / 2.0}};
}

void add_missing_lights(Effect& effect, const std::vector<Carrier>& carriers, const Canvas& canvas,
                        double intensity) {
  auto* lighting = std::get_if<Lighting>(&effect);
  for (const Carrier& carrier : carriers) {
    const auto index = light_of(carrier.key);
    while (index && *index >= lighting->lights.size()) {
      Light light = stand_in_light(lighting->space, canvas);
      const std::string prefix = fmt::format("lights.{}.", lighting->lights.size());
      if (carrier_of(carriers, prefix + "direction") != nullptr &&
          carrier_of(carriers, prefix + "position") == nullptr) {
        light = {.direction = Vec3{0, 0, -1}};
      }
      light.intensity = intensity;
      lighting->lights.push_back(light);
    }
  }
}

Numbers uniform_value(const Carrier& carrier, const Effect& effect, const Canvas& canvas) {
  Numbers value = value_of(effect, carrier.key);
  if (const auto index = light_of(carrier.key)) {
    const Light& light = std::get<Lighting>(effect).lights.at(*index);
    if (Numbers open = without_limit(light, leaf_of(carrier.key)); !open.empty()) return open;
  }
  if (value.empty()) return value;
  if (carrier.conversion == Conversion::to_ndc) {
    const Vec2 mapped = ndc_map(carrier, effect, canvas)(value.front(), value.back());
    value.back() = mapped.y;
    value.front() = mapped.x;
  } else if (carrier.conversion == Conversion::light_position) {
    convert_position(value, 1, effect, canvas);
  } else if (carrier.conversion == Conversion::light_color) {
    for (int c = 0; c < 3; ++c) value[c] *= value_of(effect, "lights.0.intensity").at(0);
  } else if (carrier.conversion == Conversion::ambient) {
    const auto& lighting = std::get<Lighting>(effect);
    const bool tinted = is_black(lighting.ambient) && !lighting.lights.empty();
    if (tinted) value = value_of(effect, "lights.0.ambient");
  }
  if (value.size() == 1 && carrier.input->size > 2) value.resize(3, value[0]);  // A grey.
  if (value.size() == 3) value.push_back(leaf_of(carrier.key).ends_with("direction") ? 0 : 1);
  return value;
}

void adopt_value(const Carrier& carrier, Effect& effect, const Canvas& canvas) {
  Numbers value = carrier.input->value;
  value.resize(std::min(value.size(), carrier.components()));
  if (carrier.conversion == Conversion::to_ndc) {
    const SpaceMap map = ndc_map(carrier, effect, canvas);
    value[0] = (value[0] - map.offset.x) / map.scale.x;
    if (value.size() > 1) value[1] = (value[1] - map.offset.y) / map.scale.y;
  } else if (carrier.conversion == Conversion::light_position) {
    convert_position(value, -1, effect, canvas);
  } else if (carrier.conversion == Conversion::light_color && carrier.input->from_command_line) {
    set_value(effect, "lights.0.intensity", {1});
  }
  set_value(effect, carrier.key, value);
}

}  // namespace spotlit::shader
