#pragma once

#include "gl/custom_draw.hpp"
#include "shader/bind/job.hpp"

namespace spotlit::shader {

/// One form of a user's shader on the device. It is made and used while its context is current.
class UserProgram {
 public:
  /// Throws an Error that points into the user's files if the driver refuses the stages.
  UserProgram(const gl::Context& context, const Shader& shader, const Stages& stages);

  /// Puts the program in force, with the uniforms that hold for a whole frame.
  void use(const Uniforms& uniforms) const;
  /// Binds the textures, and sets the uniforms that belong to one draw.
  void prepare(const gl::CustomDraw& draw) const;
  /// Sets the blending that the shader's output needs.
  void set_blending(const Draw& draw) const;

 private:
  struct Slot {
    std::string name;  ///< Without an array's brackets.
    std::size_t element;
    GLenum type;
    GLint location;
    const Input* input;  ///< Null for spotlit's own uniforms and a struct's members.
  };

  void find_slots();
  void set(const Slot& slot, const Uniforms& uniforms) const;
  void bind_sampler(const Slot& slot, int unit, const gl::CustomDraw& draw) const;

  const gl::Functions& gl_;
  const Shader& shader_;
  std::unique_ptr<gl::Program> program_;
  std::vector<Slot> slots_;
  gl::TextureObject flat_normal_;
};

}  // namespace spotlit::shader
