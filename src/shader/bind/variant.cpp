#include "shader/bind/variant.hpp"

#include <algorithm>
#include <utility>

namespace spotlit::shader {

Effect Variant::applied_to(Effect effect, const Canvas& canvas) const {
  auto* lighting = std::get_if<Lighting>(&effect);
  if (cocos_eye) lighting->eye = shader::cocos_eye(lighting->space, canvas);
  if (tinted_ambient) lighting->lights.at(0).ambient = std::exchange(lighting->ambient, grey(0));
  return effect;
}

void note_variant(Binding& binding, const Variant& variant) {
  if (variant.cocos_eye) binding.sources["eye"] = {"detected: the Cocos camera", true};
  if (!variant.tinted_ambient) return;
  Source& ambient = binding.sources.emplace("ambient", Source{"spotlit's default"}).first->second;
  binding.sources["lights.0.ambient"] = {
      "detected: the tinted form; the value is the ambient's: " + ambient.text, true};
  ambient = {"detected: moved to the light", true};
}

Source switch_source(bool can_show) {
  return {can_show ? "detected" : "assumed: with these constants no picture can show it", true};
}

std::vector<Variant> variants_of(const Shader& shader, const Binding& binding) {
  const auto* lighting = binding.effect ? std::get_if<Lighting>(&*binding.effect) : nullptr;
  if (lighting == nullptr) return {{}};
  const std::vector<Carrier> carriers = carriers_of(shader, *binding.effect);
  const auto open = [&](std::string_view key) {
    return !binding.is_set(key) && carrier_of(carriers, key) == nullptr;
  };

  std::vector<Variant> variants{{}};
  // In pixels, the camera of 2.x is where the default eye is.
  const bool differs = lighting->space == Space::ndc || shader.cocos == cocos::Version::v3;
  if (open("eye") && differs) {
    const bool reads_camera = std::ranges::any_of(shader.inputs, [](const Input& input) {
      return input.used && input.name == "cc_cameraPos";
    });
    variants.insert(reads_camera ? variants.begin() : variants.end(), {.cocos_eye = true});
  }
  // u_ambient is the effect's ambient by definition.
  const Carrier* ambient = carrier_of(carriers, "ambient");
  if (!lighting->lights.empty() && open("lights.0.ambient") &&
      (ambient == nullptr || ambient->conversion == Carrier::Conversion::ambient)) {
    for (const Variant& plain : std::vector(variants)) variants.push_back({plain.cocos_eye, true});
  }
  return variants;
}

}  // namespace spotlit::shader
