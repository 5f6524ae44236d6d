#include "shader/draw/user_program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "glsl/listing.hpp"

namespace spotlit::shader {
namespace {

std::unique_ptr<gl::Program> compile(const gl::Context& context, const Stages& stages,
                                     bool has_texcoord) {
  using gl::Attribute;
  const glsl::Listing vertex(stages.vertex);
  const glsl::Listing fragment(stages.fragment);
  try {
    // A location past the vertex stream's own reads as zeros.
    const auto unfed = static_cast<Attribute>(7);
    return std::make_unique<gl::Program>(
        context, vertex.text(), fragment.text(),
        std::initializer_list<gl::AttributeName>{{"a_position", Attribute::position},
                                                 {"a_color", Attribute::color},
                                                 {"a_texCoord", Attribute::uv},
                                                 {"a_uv0", has_texcoord ? unfed : Attribute::uv}});
  } catch (const gl::CompileError& error) {
    const bool in_vertex = error.stage() == gl::CompileError::Stage::vertex;
    throw Error(ErrorKind::bad_input, (in_vertex ? vertex : fragment).translate(error.what()));
  }
}

struct Shape {
  GLenum type;
  int size;  ///< Of a vector, or of a square matrix's side.
  enum { real, whole, natural, matrix } kind;

  [[nodiscard]] int components() const { return kind == matrix ? size * size : size; }
};

constexpr std::array<Shape, 19> shapes{{
    {GL_FLOAT, 1, Shape::real},
    {GL_FLOAT_VEC2, 2, Shape::real},
    {GL_FLOAT_VEC3, 3, Shape::real},
    {GL_FLOAT_VEC4, 4, Shape::real},
    {GL_BOOL, 1, Shape::real},
    {GL_BOOL_VEC2, 2, Shape::real},
    {GL_BOOL_VEC3, 3, Shape::real},
    {GL_BOOL_VEC4, 4, Shape::real},
    {GL_INT, 1, Shape::whole},
    {GL_INT_VEC2, 2, Shape::whole},
    {GL_INT_VEC3, 3, Shape::whole},
    {GL_INT_VEC4, 4, Shape::whole},
    {GL_UNSIGNED_INT, 1, Shape::natural},
    {GL_UNSIGNED_INT_VEC2, 2, Shape::natural},
    {GL_UNSIGNED_INT_VEC3, 3, Shape::natural},
    {GL_UNSIGNED_INT_VEC4, 4, Shape::natural},
    {GL_FLOAT_MAT2, 2, Shape::matrix},
    {GL_FLOAT_MAT3, 3, Shape::matrix},
    {GL_FLOAT_MAT4, 4, Shape::matrix},
}};

/// Missing components are zero. The limits lie just inside what the type holds.
template <class Scalar>
std::array<Scalar, 16> components_as(std::span<const double> value, double lowest, double highest) {
  std::array<Scalar, 16> result{};
  for (std::size_t i = 0; i < std::min(value.size(), result.size()); ++i) {
    result[i] = static_cast<Scalar>(std::clamp(value[i], lowest, highest));
  }
  return result;
}

void upload(const gl::Functions& gl, GLint location, const Shape& shape,
            std::span<const double> value) {
  const auto reals = components_as<GLfloat>(value, -3e38, 3e38);
  const std::size_t n = shape.size - 1;
  switch (shape.kind) {
    case Shape::real:
      return std::array{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}[n](
          location, 1, reals.data());
    case Shape::whole:
      return std::array{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv}[n](
          location, 1, components_as<GLint>(value, -2e9, 2e9).data());
    case Shape::natural:
      return std::array{gl.Uniform1uiv, gl.Uniform2uiv, gl.Uniform3uiv, gl.Uniform4uiv}[n](
          location, 1, components_as<GLuint>(value, 0, 4e9).data());
    case Shape::matrix:
      return std::array{gl.UniformMatrix2fv, gl.UniformMatrix3fv, gl.UniformMatrix4fv}[n - 1](
          location, 1, GL_FALSE, reals.data());
  }
}

cocos::BlendState blending_for(Blend blend) {
  using enum cocos::BlendFactor;
  if (blend == Blend::add) return {{src_alpha, one}, {one, one}};
  if (blend == Blend::multiply) return {{zero, src_color}, {zero, one}};
  return {cocos::straight_over, cocos::premultiplied_over};
}

GLenum gl_name(cocos::BlendFactor factor) {
  return std::array<GLenum, 11>{GL_ZERO,
                                GL_ONE,
                                GL_SRC_ALPHA,
                                GL_DST_ALPHA,
                                GL_ONE_MINUS_SRC_ALPHA,
                                GL_ONE_MINUS_DST_ALPHA,
                                GL_SRC_COLOR,
                                GL_DST_COLOR,
                                GL_ONE_MINUS_SRC_COLOR,
                                GL_ONE_MINUS_DST_COLOR,
                                GL_SRC_ALPHA_SATURATE}
      .at(static_cast<std::size_t>(factor));
}

GLenum gl_name(cocos::BlendOp op) {
  return std::array<GLenum, 5>{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                               GL_MAX}
      .at(static_cast<std::size_t>(op));
}

}  // namespace

UserProgram::UserProgram(const gl::Context& context, const Shader& shader, const Stages& stages)
    : gl_(context.gl()),
      shader_(shader),
      program_(compile(context, stages, shader.cocos == cocos::Version::v3)),
      flat_normal_(context) {
  find_slots();
  // A flat normal needs exactly one half, which no byte is.
  constexpr std::array<float, 4> flat{0.5F, 0.5F, 1, 1};
  gl_.BindTexture(GL_TEXTURE_2D, flat_normal_.name());
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 1, 1, 0, GL_RGBA, GL_FLOAT, flat.data());
}

void UserProgram::find_slots() {
  GLint count = 0;
  gl_.GetProgramiv(program_->name(), GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; ++index) {
    std::array<char, 1024> text{};
    GLint elements = 0;
    GLenum type = 0;
    gl_.GetActiveUniform(program_->name(), index, text.size(), nullptr, &elements, &type,
                         text.data());
    std::string name = text.data();
    const bool array = name.ends_with("[0]");
    if (array) name.resize(name.size() - 3);
    const auto input = std::ranges::find(shader_.inputs, name, &Input::uniform);
    for (GLint element = 0; element < elements; ++element) {
      const std::string full = array ? fmt::format("{}[{}]", name, element) : name;
      slots_.push_back({name, static_cast<std::size_t>(element), type,
                        program_->location(full.c_str()),
                        input == shader_.inputs.end() ? nullptr : &*input});
    }
  }
}

void UserProgram::set(const Slot& slot, const Uniforms& uniforms) const {
  const auto* shape = std::ranges::find(shapes, slot.type, &Shape::type);
  const auto refuse = [&](std::string_view problem) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{}: the uniform {} {}", shader_.name, slot.name, problem));
  };
  if (shape == shapes.end()) refuse("has a type that is not supported");
  if (const auto own = uniforms.find(fmt::format("{}[{}]", slot.name, slot.element));
      own != uniforms.end()) {
    return upload(gl_, slot.location, *shape, own->second);
  }
  const auto whole = uniforms.find(slot.name);
  if (whole == uniforms.end()) {
    if (slot.name.starts_with("spotlit_") || slot.name.starts_with("gl_")) return;
    refuse("has no value; give it one with --uniform or --bind");
  }
  const std::size_t first = slot.element * shape->components();
  if (first < whole->second.size()) {
    upload(gl_, slot.location, *shape, std::span(whole->second).subspan(first));
  }
}

void UserProgram::use(const Uniforms& uniforms) const {
  program_->use();
  for (const Slot& slot : slots_) {
    if (slot.type != GL_SAMPLER_2D) set(slot, uniforms);
  }
}

void UserProgram::bind_sampler(const Slot& slot, int unit, const gl::CustomDraw& draw) const {
  const Input* input = slot.input;
  gl_.Uniform1i(slot.location, unit);
  if (input == nullptr || input->role == "texture") return draw.bind(unit, draw.draw.texture);
  if (input->role != "normal_map") return draw.textures.bind(unit, input->image, {});
  draw.bind(unit, draw.draw.normal_map);
  if (!draw.draw.normal_map) gl_.BindTexture(GL_TEXTURE_2D, flat_normal_.name());
}

void UserProgram::prepare(const gl::CustomDraw& draw) const {
  program_->use();
  int unit = 0;
  for (const Slot& slot : slots_) {
    if (slot.type == GL_SAMPLER_2D) {
      bind_sampler(slot, unit++, draw);
    } else if (slot.name == "spotlit_multiply") {
      gl_.Uniform1i(slot.location, draw.draw.blend == Blend::multiply ? 1 : 0);
    } else if (slot.input != nullptr ? slot.input->role == "alpha_test"
                                     : slot.name == "spotlit_alpha_test") {
      const double threshold = draw.draw.alpha_test > 0 ? draw.draw.alpha_test : shader_.alpha_test;
      gl_.Uniform1f(slot.location, static_cast<float>(threshold));
    }
  }
}

void UserProgram::set_blending(const Draw& draw) const {
  const auto [color, alpha] = shader_.cocos ? shader_.blend : blending_for(draw.blend);
  if (color == cocos::BlendRule{} && alpha == color) return gl_.Disable(GL_BLEND);
  gl_.Enable(GL_BLEND);
  gl_.BlendEquationSeparate(gl_name(color.op), gl_name(alpha.op));
  gl_.BlendFuncSeparate(gl_name(color.source), gl_name(color.destination), gl_name(alpha.source),
                        gl_name(alpha.destination));
}

}  // namespace spotlit::shader
