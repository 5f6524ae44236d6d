#include "shader/identify/identify.hpp"
#include "shader/judge/in_scene.hpp"

namespace spotlit {

Result validate_shader(const Shader& shader, const std::vector<NamedScene>& scenes,
                       const ShaderCheck& check) {
  if (scenes.empty() && !shader.options.effect.empty()) {
    throw Error(ErrorKind::bad_input, "--effect names an effect in a scene, and there is no scene");
  }
  shader::Examiner examiner(shader, check);
  if (scenes.empty()) shader::judge_without_scene(examiner);
  for (const NamedScene& scene : scenes) shader::judge_in_scene(examiner, scene);
  return examiner.finish();
}

}  // namespace spotlit
