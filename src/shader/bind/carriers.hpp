#pragma once

#include "shader/bind/canvas.hpp"
#include "shader/bind/keys.hpp"

// Which uniform carries which of an effect's keys, and how a value changes on the way.
namespace spotlit::shader {

/// The role that an input's name gives it; empty if none.
std::string role_by_name(const Input& input, bool in_cocos);
/// The role that `--bind NAME=KEY` gives it. Throws if there is no such key.
std::string role_by_key(const Input& input, std::string_view key);

/// An input that brings the shader one of an effect's keys.
struct Carrier {
  enum class Conversion {
    none,
    to_ndc,
    light_position,  ///< In an effect file: to the camera's depth in ndc, to the world in pixels.
    light_color,     ///< Times the intensity.
    ambient,         ///< The effect's, or in the tinted form the first light's.
  };
  const Input* input;
  std::string key;
  Conversion conversion;

  /// How many of the key's components reach the shader.
  [[nodiscard]] std::size_t components() const;
};

/// The inputs that have a meaning for this kind of effect, used or not.
std::vector<Carrier> carriers_of(const Shader& shader, const Effect& effect);

/// The carrier that the shader reads a key through, if there is one.
const Carrier* carrier_of(const std::vector<Carrier>& carriers, std::string_view key);

/// Whether the input gets its value from neither the engine, the draw, nor one of these carriers.
bool is_foreign(const Input& input, const std::vector<Carrier>& carriers);

/// Adds the lights that carriers name and the effect lacks, with this intensity.
void add_missing_lights(Effect& effect, const std::vector<Carrier>& carriers, const Canvas& canvas,
                        double intensity);
/// A light over the middle of the frame.
Light stand_in_light(Space space, const Canvas& canvas);

/// What the uniform gets from an effect whose defaults are filled in; empty if the key is unset.
Numbers uniform_value(const Carrier& carrier, const Effect& effect, const Canvas& canvas);
/// The reverse: makes the effect agree with the input's own value.
void adopt_value(const Carrier& carrier, Effect& effect, const Canvas& canvas);

}  // namespace spotlit::shader
