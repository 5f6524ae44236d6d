#include "shader/sweep/model.hpp"

#include <algorithm>

namespace spotlit::shader {

void Model::set_fitted(const std::string& key, const Numbers& value) {
  set_value(constants, key, value);
  if (!is_fitted(key)) fitted.push_back(key);
}

bool Model::is_fitted(std::string_view key) const { return std::ranges::count(fitted, key) > 0; }

std::string Model::applied_key(const std::string& key) const {
  return key == "ambient" && variant.tinted_ambient ? "lights.0.ambient" : key;
}

bool is_constant(const Shader& shader, const Effect& kind, std::string_view key) {
  if (key == "lights.0.intensity" && shader.input_for("lightColor") != nullptr) return false;
  const std::vector<Carrier> carriers = carriers_of(shader, kind);
  const auto carrier = std::ranges::find(carriers, key, &Carrier::key);
  // A position in a vec2 leaves the height to a constant.
  return carrier == carriers.end() || (leaf_of(key) == "position" && carrier->components() < 3);
}

Keys main_keys(const Effect& effect) {
  if (std::holds_alternative<Spotlight>(effect)) {
    return {"center", "radius", "feather", "aspect", "strength", "ambient"};
  }
  const bool directional = !value_of(effect, "lights.0.direction").empty();
  return {"ambient", "shininess", "specular", "lights.0.color",
          directional ? "lights.0.direction" : "lights.0.position"};
}

Keys main_constants(const Shader& shader, const Effect& effect) {
  Keys keys = main_keys(effect);
  std::erase_if(keys, [&](const std::string& key) { return !is_constant(shader, effect, key); });
  return keys;
}

}  // namespace spotlit::shader
