#include "cli/shader_flags.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/watchdog.hpp"
#include "spotlit/error.hpp"

namespace spotlit::cli {
namespace {

constexpr double default_timeout = 20;

/// NAME=VALUE, where the value may be left out if there is a `fallback`.
void add_pairs(Options& options, const char* name, const char* form, const char* help,
               std::map<std::string, std::string>& pairs, const char* fallback = nullptr) {
  const auto store = [&pairs, form, fallback](const std::string& text) {
    const std::size_t equals = text.find('=');
    const bool bare = equals == std::string::npos;
    if (text.empty() || equals == 0 || (bare && fallback == nullptr)) {
      throw Error(ErrorKind::bad_input, fmt::format("'{}' is not {}", text, form));
    }
    pairs[text.substr(0, equals)] = bare ? fallback : text.substr(equals + 1);
  };
  options.call(name, form, help, store).repeatable();
}

}  // namespace

void ShaderFlags::declare(Options& options) {
  options.heading("Your own shader");
  options.add("--shader", "FILE", path_, "A GLSL fragment shader, or a Cocos .effect or .mtl");
  options.add("--effect", "NAME", options_.effect, "The scene's effect that it stands in for");
  add_pairs(options, "--define", "NAME[=VALUE]", "Define a macro", options_.defines, "1");
  add_pairs(options, "--bind", "NAME=KEY", "Feed a uniform from a key of the effect",
            options_.bindings);
  add_pairs(options, "--uniform", "NAME=VALUE",
            "Give a uniform a number, [a, list], #colour or image file", options_.uniforms);
  options.call(
      "--timeout", "SECONDS",
      fmt::format("For one frame or compilation. Default: {}", default_timeout),
      [this](const std::string& text) { timeout_ = number_within(text, 0.001, 86'400.0); });
}

void ShaderFlags::start() {
  if (!given()) {
    if (options_.effect.empty() && options_.defines.empty() && options_.bindings.empty() &&
        options_.uniforms.empty() && !timeout_) {
      return;
    }
    throw Error(ErrorKind::bad_input,
                "--effect, --define, --bind, --uniform and --timeout need --shader");
  }
  options_.on_driver = start_watchdog(path_.string(), timeout_.value_or(default_timeout));
}

std::shared_ptr<const Shader> ShaderFlags::load(const SceneFile* scene) const {
  if (!given()) return nullptr;
  ShaderOptions options = options_;
  if (scene != nullptr) {
    options.origin = [scene](std::string_view key) { return scene->origin(key); };
  }
  return load_shader(path_, std::move(options));
}

void print_warnings(const Shader& shader, const Scene& scene) {
  Remarks remarks;
  with_shader_values(shader, scene, &remarks);
  for (const Warning& warning : remarks.warnings) {
    complain(fmt::format("{}{}: warning: {}", warning.file,
                         warning.line > 0 ? fmt::format(":{}", warning.line) : "", warning.text));
  }
}

}  // namespace spotlit::cli
