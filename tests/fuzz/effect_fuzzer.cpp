// The input is a Cocos effect, and then after a form feed its material. Without a CCEffect it is a
// plain shader.
#include <cstdint>
#include <string_view>

#include "cocos/effect.hpp"
#include "glsl/checks.hpp"
#include "glsl/listing.hpp"
#include "glsl/outline.hpp"
#include "shader/shader.hpp"

namespace {

using namespace spotlit;

/// No file is opened, whatever the effect names.
std::optional<std::string> only_chunk(const std::filesystem::path& path) {
  if (path.filename() != "own.chunk") return std::nullopt;
  return "#include \"own\"\nfloat own(float x) { return sqrt(x); }\n";
}

shader::Stages stages_of(std::string_view input) {
  if (input.find("CCEffect") == std::string_view::npos) {
    return parse_shader(input, "fuzz.frag")->full_stages;
  }
  const std::string_view effect = input.substr(0, input.find('\f'));
  cocos::Material material;
  if (effect.size() < input.size()) {
    material = cocos::read_material(input.substr(effect.size() + 1), "fuzz.mtl");
  }
  const cocos::Pass pass = cocos::read_effect(effect, "fuzz.effect", material, {}, only_chunk);
  return {pass.vertex, pass.fragment};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  try {
    auto [vertex, fragment] = stages_of(input);
    // In use, only what a driver has accepted gets this far, but the rest must do no harm either.
    // It is slow, so it takes one input in eight.
    if (size % 8 == 0 && !glsl::globals_with(fragment.tokens, "out").empty())
      glsl::add_checks(vertex, fragment);
    std::ignore = glsl::Listing(fragment).translate(input);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
