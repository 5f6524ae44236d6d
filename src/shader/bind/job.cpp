#include "shader/bind/job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cocos/camera.hpp"
#include "scene/resolve.hpp"

namespace spotlit::shader {
namespace {

Uniforms engine_uniforms(const Canvas& canvas, Space space) {
  if (canvas.cocos) {
    const auto values = cocos::Camera(*canvas.cocos, canvas.width, canvas.height).uniforms();
    return {values.begin(), values.end()};
  }
  // The vertices have y up, and the scene has it down.
  const SpaceMap map = space_map(space, canvas.width, canvas.height);
  const Vec2 origin = map(0, canvas.height);
  return {{"spotlit_to_clip", {2.0 / canvas.width, 2.0 / canvas.height}},
          {"spotlit_to_space", {map.scale.x, -map.scale.y, origin.x, origin.y}}};
}

/// For an input that is left without a value.
void check_unset_input(const Input& input, const Canvas& canvas, bool has_key) {
  const bool per_draw =
      input.is_sampler ? input.image || !input.role.empty() : input.role == "alpha_test";
  if (per_draw || input.initialized || !input.used) return;
  if (canvas.cocos && input.name.starts_with("cc_")) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{}: {} describes a 3D scene, and is not supported; give it a value "
                            "with --uniform",
                            input.file, input.name));
  }
  if (canvas.cocos && !has_key) return;  // It is zero, as in Cocos.
  throw Error(ErrorKind::bad_input,
              fmt::format("{0}:{1}: the uniform {2} has no value{3}; give it one with --uniform "
                          "{2}=VALUE, or a key of the effect with --bind {2}=KEY",
                          input.file, input.line, input.name,
                          input.role.empty() ? "" : ", as the effect has nothing for it"));
}

}  // namespace

Job make_job(const Shader& shader, const Scene& scene, const Binding& binding) {
  const Canvas canvas = canvas_of(shader, scene);
  Effect effect =
      with_frame_defaults(binding.effect.value_or(Spotlight{}), scene.width, scene.height);
  const auto carriers = binding.effect ? carriers_of(shader, effect) : std::vector<Carrier>{};
  add_missing_lights(effect, carriers, canvas, 0);

  Job job{scene, binding.name, engine_uniforms(canvas, space_of(effect))};
  for (const Input& input : shader.inputs) {
    const auto carrier = std::ranges::find(carriers, &input, &Carrier::input);
    const bool has_key = carrier != carriers.end();
    Numbers value = has_key ? uniform_value(*carrier, effect, canvas) : input.value;
    if (input.role == "resolution" && value.empty()) {
      value = {1.0 * scene.width, 1.0 * scene.height, 1};
    }
    Numbers& whole = job.uniforms[input.uniform];
    if (!value.empty()) {
      if (input.size > 0) value.resize(input.size);
      whole.resize(std::max(whole.size(), input.offset + value.size()));
      std::ranges::copy(value, &whole[input.offset]);
    }
    if (whole.empty()) check_unset_input(input, canvas, has_key);
  }
  return job;
}

}  // namespace spotlit::shader
