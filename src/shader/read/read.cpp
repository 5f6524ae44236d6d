#include "shader/read/read.hpp"

#include <cctype>

#include "spotlit/file.hpp"
#include "spotlit/limits.hpp"

namespace spotlit::shader {

void warn_of_idle_defines(Shader& shader, std::string_view text) {
  const auto in_word = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (const auto& [name, value] : shader.options.defines) {
    std::size_t at = text.find(name);
    while (at != text.npos && ((at > 0 && in_word(at - 1)) || in_word(at + name.size()))) {
      at = text.find(name, at + 1);
    }
    if (at != text.npos) continue;
    shader.remarks.warnings.push_back(
        {"unused_define", "--define " + name + " does nothing: the shader never mentions it",
         shader.name});
  }
}

}  // namespace spotlit::shader

namespace spotlit {

std::shared_ptr<const Shader> load_shader(const std::filesystem::path& path,
                                          ShaderOptions options) {
  return parse_shader(read_file(path, limits::shader_bytes), path, std::move(options));
}

std::shared_ptr<const Shader> parse_shader(std::string_view text, const std::filesystem::path& path,
                                           ShaderOptions options) {
  auto shader = std::make_shared<Shader>(Shader{path.string(), std::move(options)});
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Error(ErrorKind::bad_input, shader->name + ": this is UTF-16; save it as UTF-8");
  }
  const bool is_material = path.extension() == ".mtl";
  if (is_material || path.extension() == ".effect" || text.find("CCEffect %{") != text.npos) {
    shader::read_cocos(*shader, text, is_material);
  } else {
    shader::read_plain(*shader, text);
  }
  return shader;
}

}  // namespace spotlit
