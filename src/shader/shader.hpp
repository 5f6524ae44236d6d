#pragma once

#include <optional>

#include "cocos/blend.hpp"
#include "cocos/version.hpp"
#include "glsl/token.hpp"
#include "spotlit/shader.hpp"

// A user's shader as it was read. Each folder here builds on the ones before it:
//   read      from files to a Shader
//   bind      one set of values for its uniforms and for the reference
//   draw      running it on a device, as written or with checks for undefined behaviour
//   judge     holding its picture to a scene
//   sweep     the same over scenes of our own, given a model of what it computes
//   identify  finding that model
namespace spotlit::shader {

using Numbers = std::vector<double>;

/// Something that a shader takes: a uniform, or a Cocos property that is a part of one.
struct Input {
  std::string name{};
  std::string uniform{};
  std::size_t offset = 0;  ///< Of its first component in the uniform.
  std::size_t size = 0;    ///< The components that it has; 0 for an array or a struct's member.
  std::string file{};
  int line = 0;

  bool is_sampler = false;
  bool used = true;          ///< The code names it outside its declaration.
  bool alpha_read = true;    ///< False if the code only ever takes .rgb or the like.
  bool initialized = false;  ///< GLSL itself gives it a value.

  Numbers value{};
  Texture image{};
  std::string source{};  ///< Where the value or image came from; empty if there is none.
  bool from_command_line = false;
  /// What it is to carry: an effect's key, a Cocos name for one, "texture" and so on.
  std::string role{};
};

struct Stages {
  glsl::Unit vertex{};
  glsl::Unit fragment{};
};

}  // namespace spotlit::shader

namespace spotlit {

struct Shader {
  std::string name{};  ///< The file that was given.
  ShaderOptions options{};
  std::vector<std::filesystem::path> images{};  ///< The files that its samplers were given.
  std::optional<cocos::Version> cocos{};        ///< Nothing for a plain shader.
  cocos::BlendState blend{};                    ///< For a Cocos effect.

  shader::Stages stages{};
  /// For scenes with an alpha test or `multiply`, which other scenes should not pay for.
  shader::Stages full_stages{};
  /// A plain shader before any rewriting, which the driver must accept too.
  std::optional<shader::Stages> original{};

  std::vector<shader::Input> inputs{};
  bool takes_tint = true;  ///< It reads the vertex colour.
  double alpha_test = 0;   ///< The material's, for draws that have none.
  Remarks remarks{};       ///< From reading it.

  /// Null if no input has the role.
  [[nodiscard]] const shader::Input* input_for(std::string_view role) const;
  /// Whether the code reads an input that has the role.
  [[nodiscard]] bool uses(std::string_view role) const;
};

}  // namespace spotlit
