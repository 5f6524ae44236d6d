#include <fmt/core.h>

#include <algorithm>

#include "cocos/effect.hpp"
#include "cocos/project.hpp"
#include "cocos/stage.hpp"
#include "glsl/outline.hpp"
#include "shader/read/read.hpp"
#include "spotlit/file.hpp"
#include "spotlit/image_file.hpp"
#include "spotlit/limits.hpp"

namespace spotlit::shader {
namespace {

std::optional<std::string> read_chunk(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  return read_file(path, limits::shader_bytes);
}

/// The engine's own 1x1 textures, by the names that a property's default may give.
Texture stock_texture(std::string_view name) {
  std::array<std::uint8_t, 4> texel{255, 255, 255, 255};
  if (name.starts_with("black")) texel = {0, 0, 0, 255};
  if (name.starts_with("grey")) texel = {119, 119, 119, 255};
  if (name.starts_with("normal")) texel = {127, 127, 255, 255};
  return Texture(ImageView{texel.data(), 1, 1});
}

void set_image(Shader& shader, Input& input, const cocos::Property& property) {
  const cocos::Setting& setting = property.setting;
  input.image = stock_texture(property.from_material ? "white" : setting.texture);
  // A sprite replaces whatever its material has for `texture`.
  if (!property.from_material || input.name == "texture") return;
  if (const auto path =
          cocos::find_asset(setting.file, setting.texture, {".png", ".jpg", ".jpeg"})) {
    input.image = Texture(read_image(shader.images.emplace_back(*path)));
    input.source = path->string();
  } else if (input.used) {
    shader.remarks.warnings.push_back(
        {"missing_texture",
         fmt::format("no PNG or JPEG in the project has the UUID of {}, so it is white",
                     input.name),
         setting.file, setting.line});
  }
}

void add_properties(Shader& shader, const std::vector<cocos::Property>& properties) {
  for (const cocos::Property& property : properties) {
    const auto whole = std::ranges::find(shader.inputs, property.uniform, &Input::name);
    if (whole == shader.inputs.end()) continue;  // Its uniform is switched off.
    Input input = *whole;
    const cocos::Setting& setting = property.setting;
    input.name = property.name;
    input.offset = property.offset;
    if (property.size > 0) input.size = property.size;
    input.value = setting.numbers;
    const bool given = !setting.numbers.empty() || !setting.texture.empty();
    input.source = given ? fmt::format("{}:{}", setting.file, setting.line) : "";
    if (input.is_sampler) set_image(shader, input, property);
    if (property.name == property.uniform) {
      *whole = std::move(input);
    } else {
      // The parts stand for the uniform from here on, so it need not have a value of its own.
      whole->initialized = true;
      shader.inputs.push_back(std::move(input));
    }
  }
}

void check_attributes(Shader& shader, const cocos::Pass& pass) {
  const char* uv = pass.version == cocos::Version::v2 ? "a_uv0" : "a_texCoord";
  const glsl::Unit& unit = pass.vertex;
  for (const glsl::Variable& attribute : glsl::used_inputs(unit.tokens)) {
    const std::string& name = attribute.name;
    if (name == "a_position" || name == "a_color" || name == uv) continue;

    if (name != "a_uv0") {
      unit.fail(attribute.place,
                fmt::format("the vertex attribute {} is not supported; a sprite has "
                            "a_position, {} and a_color",
                            name, uv));
    }
    // Many effects that were ported from 2.x copy it, and then overwrite the copy.
    if (glsl::mentions(unit.tokens, uv)) continue;
    shader.remarks.warnings.push_back({"no_value", "a_uv0 is zero: a 3.x sprite has a_texCoord",
                                       unit.files.at(attribute.place.file), attribute.place.line});
  }
}

void check_texture_switch(Shader& shader, const cocos::Material& material, std::string_view text) {
  if (shader.cocos == cocos::Version::v3 && !material.file.empty() &&
      text.find("USE_TEXTURE") != text.npos && !material.defines.contains("USE_TEXTURE") &&
      !shader.options.defines.contains("USE_TEXTURE")) {
    shader.remarks.warnings.push_back({"use_texture",
                                       "USE_TEXTURE is on here, but the material does not tick it, "
                                       "and a 3.x sprite does not turn it on by itself",
                                       material.file});
  }
}

void read_effect_text(Shader& shader, std::string_view text, const std::string& file,
                      const cocos::Material& material) {
  glsl::Defines defines = shader.options.defines;
  std::string all_text = fmt::format("{}\n{}", cocos::standard_includes(), text);
  const cocos::Pass pass =
      cocos::read_effect(text, file, material, defines, [&](const std::filesystem::path& path) {
        std::optional<std::string> chunk = read_chunk(path);
        all_text.append("\n").append(chunk.value_or(""));
        return chunk;
      });
  warn_of_idle_defines(shader, all_text);
  check_attributes(shader, pass);
  shader.cocos = pass.version;
  shader.blend = pass.blend;
  shader.stages = {pass.vertex, pass.fragment};
  shader.takes_tint = glsl::mentions(pass.vertex.tokens, "a_color");
  check_texture_switch(shader, material, text);

  defines.emplace("USE_ALPHA_TEST", "1");
  const cocos::Pass tested = cocos::read_effect(text, file, material, defines, read_chunk);
  shader.full_stages = {tested.vertex, tested.fragment};
  add_declared_inputs(shader);
  add_properties(shader, pass.properties);
  assign_inputs(shader);

  const Input* threshold = shader.input_for("alpha_test");
  if (threshold != nullptr && threshold->used && !threshold->value.empty()) {
    shader.alpha_test = std::clamp(threshold->value[0], 0.0, 1.0);
  }
}

}  // namespace

void read_cocos(Shader& shader, std::string_view text, bool is_material) {
  if (!is_material) return read_effect_text(shader, text, shader.name, {});
  const cocos::Material material = cocos::read_material(text, shader.name);
  const auto effect = cocos::find_asset(shader.name, material.effect_uuid, {".effect"});
  if (!effect) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{}: no .effect.meta file in the project has the UUID {}; the engine's "
                            "built-in effects are not available",
                            shader.name, material.effect_uuid));
  }
  shader.remarks.notes.push_back("The material's effect is " + effect->string() + ".");
  read_effect_text(shader, read_file(*effect, limits::shader_bytes), effect->string(), material);
}

}  // namespace spotlit::shader
