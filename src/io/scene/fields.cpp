#include "io/scene/fields.hpp"

namespace spotlit::io {

Fields fields_of(Spotlight& effect) {
  return {{"space", &effect.space},     {"center", &effect.center},
          {"radius", &effect.radius},   {"feather", &effect.feather},
          {"aspect", &effect.aspect},   {"strength", &effect.strength},
          {"ambient", &effect.ambient}, {"color", &effect.color},
          {"opaque", &effect.opaque},   {"ambient_inside", &effect.ambient_inside}};
}

Fields fields_of(Lighting& effect) {
  return {{"space", &effect.space},
          {"ambient", &effect.ambient},
          {"shininess", &effect.shininess},
          {"specular", &effect.specular},
          {"eye", &effect.eye},
          {"lights", &effect.lights}};
}

Fields fields_of(Effect& effect) {
  return std::visit([](auto& given) { return fields_of(given); }, effect);
}

Fields fields_of(Light& light) {
  return {
      {"position", &light.position},   {"direction", &light.direction}, {"color", &light.color},
      {"intensity", &light.intensity}, {"ambient", &light.ambient},     {"radius", &light.radius},
      {"feather", &light.feather},     {"falloff", &light.falloff},     {"cone", &light.cone}};
}

Fields fields_of(Cone& cone) {
  return {{"direction", &cone.direction}, {"inner", &cone.inner}, {"outer", &cone.outer}};
}

Fields fields_of(Draw& draw) {
  return {
      {"texture", &draw.texture},   {"position", &draw.position}, {"size", &draw.size},
      {"effect", &draw.effect},     {"color", &draw.color},       {"rotation", &draw.rotation},
      {"anchor", &draw.anchor},     {"region", &draw.region},     {"normal_map", &draw.normal_map},
      {"normal_y", &draw.normal_y}, {"flip_x", &draw.flip_x},     {"flip_y", &draw.flip_y},
      {"mesh", &draw.mesh},         {"filter", &draw.filter},     {"alpha_test", &draw.alpha_test},
      {"blend", &draw.blend}};
}

Words keys_of(const Fields& fields) {
  Words keys;
  for (const Field& field : fields) keys.push_back(field.key);
  return keys;
}

Words effect_names(const Scene& scene) {
  Words names;
  for (const auto& named : scene.effects) names.emplace_back(named.first);
  return names;
}

Words words_of(Space) { return {"pixels", "ndc"}; }
Words words_of(Filter) { return {"linear", "nearest"}; }
Words words_of(Blend) { return {"over", "add", "multiply"}; }
Words words_of(NormalY) { return {"up", "down"}; }
Words words_of(Filtering) { return {"premultiplied", "straight"}; }
Words words_of(EffectType) { return {"spotlight", "blinn_phong", "phong"}; }

EffectType type_of(const Effect& effect) {
  const auto* lighting = std::get_if<Lighting>(&effect);
  if (lighting == nullptr) return EffectType::spotlight;
  return lighting->highlight == Highlight::phong ? EffectType::phong : EffectType::blinn_phong;
}

Effect effect_of(EffectType type) {
  if (type == EffectType::spotlight) return Spotlight{};
  return Lighting{type == EffectType::phong ? Highlight::phong : Highlight::blinn_phong};
}

Words scene_keys() {
  return {"size", "background", "filtering", "effects", "draws", "frames", "animate", "$schema"};
}

Words mesh_keys() { return {"vertices", "triangles", "colors"}; }
Words track_keys() { return {"target", "keys"}; }

}  // namespace spotlit::io
