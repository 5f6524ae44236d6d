#include "shader/shader.hpp"

#include <algorithm>

namespace spotlit {

const shader::Input* Shader::input_for(std::string_view role) const {
  const auto found = std::ranges::find(inputs, role, &shader::Input::role);
  return found == inputs.end() ? nullptr : &*found;
}

bool Shader::uses(std::string_view role) const {
  return std::ranges::any_of(
      inputs, [&](const shader::Input& input) { return input.used && input.role == role; });
}

std::vector<std::filesystem::path> shader_files(const Shader& shader) {
  std::vector<std::filesystem::path> files = shader.images;
  files.emplace_back(shader.name);
  for (const glsl::Unit* unit : {&shader.full_stages.vertex, &shader.full_stages.fragment}) {
    files.insert(files.end(), unit->files.begin(), unit->files.end());
  }
  return files;
}

}  // namespace spotlit
