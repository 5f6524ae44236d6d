#pragma once

#include "shader/bind/carriers.hpp"

// One set of parameters, gathered from every source, for both the shader and the reference.
namespace spotlit::shader {

/// What an effect is called that the user's scene does not name.
inline constexpr const char* stand_in_name = "shader";

/// Where a key's value came from.
struct Source {
  std::string text;
  bool from_pictures = false;  ///< It was detected or fitted, and the text says all there is.
};

/// The effect that a shader stands in for.
struct Binding {
  std::string name{};              ///< In the scene; empty for its unlit draws.
  std::optional<Effect> effect{};  ///< Nothing if the scene has none and the shader suggests none.
  std::map<std::string, Source, std::less<>> sources{};  ///< Of each key that is set.

  [[nodiscard]] bool is_set(std::string_view key) const { return sources.contains(key); }
};

/// Picks the scene's effect, and fills in what the scene leaves unset.
Binding bind(const Shader& shader, const Scene& scene);
/// For an effect that no scene has written.
Binding bind_fresh(const Shader& shader, Effect effect, const Canvas& canvas);

/// The scene as the reference should draw it. An effect with no name gets one.
Scene bound_scene(const Shader& shader, Scene scene, const Binding& binding);
std::string bound_name(const Binding& binding);

}  // namespace spotlit::shader
