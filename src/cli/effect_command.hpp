#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/output_flags.hpp"
#include "cli/renderer_flags.hpp"
#include "spotlit/scene_file.hpp"

namespace spotlit::cli {

/// An option for a key of the effect.
struct KeyFlag {
  std::string names;
  std::string key;
  /// Empty makes it true or false, and one with a comma lets it take several numbers.
  std::string value_name;
  std::string help;
};

/// Puts one effect on each of some images. Its flags are overrides of a one-effect scene, so they
/// are read and checked exactly as a scene file's keys are.
class EffectCommand : public Command {
 public:
  void declare(Options& options) final;
  Status run() final;

 protected:
  virtual void declare_effect(Options& options) = 0;
  /// The effect as YAML, before any flag changes it.
  [[nodiscard]] virtual std::string base_effect() const = 0;
  /// Fills in what no flag gave, to suit an image of this size.
  virtual void suit_image(Effect& effect, int width, int height) const = 0;

  void declare_keys(Options& options, const std::vector<KeyFlag>& flags);
  void declare_normal_map(Options& options);
  [[nodiscard]] bool is_given(std::string_view key) const;

 private:
  [[nodiscard]] Effect read_effect() const;
  [[nodiscard]] std::vector<std::filesystem::path> plan_outputs();

  std::vector<std::filesystem::path> inputs_;
  std::vector<Override> overrides_;
  std::filesystem::path normal_map_;
  NormalY normal_y_ = NormalY::up;
  OutputFlags output_;
  RendererFlags renderer_;
};

}  // namespace spotlit::cli
