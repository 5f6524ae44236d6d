#include "cli/effect_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <new>

#include "cli/progress.hpp"
#include "cli/workers.hpp"
#include "spotlit/error.hpp"

namespace spotlit::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view effect_key = "effects.effect.";

/// "10,20" or "10 20" as "[10,20]". Anything else stays as it is.
std::string as_yaml_list(std::string text) {
  if (text.starts_with('[') || text.find_first_of(", ") == std::string::npos) return text;
  if (text.find(',') == std::string::npos) std::ranges::replace(text, ' ', ',');
  return "[" + text + "]";
}

const char* extension_of(ImageFormat format) {
  if (format == ImageFormat::png) return ".png";
  return format == ImageFormat::jpeg ? ".jpg" : ".rgba";
}

/// Nobody typed these names, so none may replace an input or another output.
void refuse_clashes(const std::vector<fs::path>& inputs, const std::vector<fs::path>& outputs,
                    const fs::path& other_input) {
  std::map<fs::path, const fs::path*> owners;
  for (const fs::path& input : inputs) owners[place_of(input)] = nullptr;
  if (!other_input.empty()) owners[place_of(other_input)] = nullptr;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const auto [owner, is_new] = owners.emplace(place_of(outputs[i]), &inputs[i]);
    if (is_new) continue;
    throw Error(
        ErrorKind::bad_input,
        owner->second == nullptr
            ? fmt::format("{} would replace an input; choose another output", outputs[i].string())
            : fmt::format("{} and {} would both be written to {}", owner->second->string(),
                          inputs[i].string(), outputs[i].string()));
  }
}

}  // namespace

void EffectCommand::declare(Options& options) {
  options.add("IMAGE", "", inputs_, "PNG, JPEG, BMP or TGA files, or - for standard input")
      .required();
  output_.declare(options, "A .png or .jpg file, - for standard output, or a folder");
  declare_effect(options);
  renderer_.declare(options);
}

void EffectCommand::declare_keys(Options& options, const std::vector<KeyFlag>& flags) {
  for (const KeyFlag& flag : flags) {
    const bool numbers = flag.value_name.find(',') != std::string::npos;
    const auto store = [this, numbers, key = std::string(effect_key) + flag.key,
                        label =
                            flag.names.substr(0, flag.names.find(','))](const std::string& text) {
      overrides_.push_back({key, numbers ? as_yaml_list(text) : text, label});
    };
    Option& option = options.call(flag.names, flag.value_name, flag.help, store);
    if (numbers) option.form = Option::Form::numbers;
    if (flag.value_name.empty()) option.form = Option::Form::boolean;
  }
}

void EffectCommand::declare_normal_map(Options& options) {
  options.add("--normal-map", "FILE", normal_map_,
              "Tangent-space normals, stretched over the image");
  options.choice<NormalY>("--normal-y", normal_y_, {{"up", NormalY::up}, {"down", NormalY::down}},
                          "Where its green points: up (default), or down as in DirectX");
}

bool EffectCommand::is_given(std::string_view key) const {
  return std::ranges::any_of(overrides_, [key](const Override& change) {
    return std::string_view(change.key).substr(effect_key.size()) == key;
  });
}

Effect EffectCommand::read_effect() const {
  const std::string text = "{size: [1, 1], effects: {effect: " + base_effect() + "}}";
  try {
    return SceneFile::parse(text, "options", {overrides_, 1}).scene().effects.at("effect");
  } catch (const Error& error) {
    // The user has seen neither the text above nor the effect's name in it.
    std::string message = error.what();
    const std::size_t key = message.find(effect_key);
    if (key == std::string::npos) throw;
    const std::size_t start = message.starts_with("--") ? key : 0;
    throw Error(error.kind(), message.erase(start, key + effect_key.size() - start));
  }
}

std::vector<fs::path> EffectCommand::plan_outputs() {
  const fs::path& out = output_.path;
  std::error_code unknown;
  const bool folder =
      !output_.is_standard_output() && (!out.has_filename() || fs::is_directory(out, unknown));
  if (inputs_.size() == 1 && !folder) {
    if (!normal_map_.empty() && !output_.is_standard_output()) {
      refuse_clashes({normal_map_}, {out}, {});
    }
    output_.settle(out);
    return {out};
  }
  if (!folder && (output_.is_standard_output() || out.has_extension())) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} images cannot share the output {}; name a folder, as in -o out/",
                            inputs_.size(), out.string()));
  }
  output_.settle({});
  std::vector<fs::path> outputs;
  for (const fs::path& input : inputs_) {
    if (input == "-") throw Error(ErrorKind::bad_input, "standard input has no name for a folder");
    outputs.push_back(out / input.stem() += extension_of(*output_.write.format));
  }
  refuse_clashes(inputs_, outputs, normal_map_);
  make_folder(out);
  return outputs;
}

Status EffectCommand::run() {
  const Effect effect = read_effect();
  Draw draw{.effect = "effect", .normal_y = normal_y_};
  if (!normal_map_.empty()) draw.normal_map = Texture(read_image(normal_map_));
  Workers workers(renderer_.options(), inputs_.size());
  const std::vector<fs::path> outputs = plan_outputs();
  output_.write.threads = workers.threads_each();

  const auto process = [&](std::size_t index, int worker) {
    Scene scene{.background = {0, 0, 0, 0}, .draws = {draw}};
    const Texture& image = scene.draws[0].texture = Texture(read_image(inputs_[index]));
    scene.width = image.width();
    scene.height = image.height();
    suit_image(scene.effects[draw.effect] = effect, scene.width, scene.height);
    Image frame(scene.width, scene.height);
    workers.render(worker, scene, frame.mutable_view());
    scene = {};
    write_image(outputs[index], frame.view(), output_.write);
  };

  Progress progress(inputs_.size(), "images");
  std::atomic<Status> status = Status::done;
  workers.for_each(inputs_.size(), [&](std::size_t index, int worker) {
    try {
      process(index, worker);
    } catch (const Error& error) {
      progress.report(error.what());
      status = status_of(error);
    } catch (const std::bad_alloc&) {
      progress.report(inputs_[index].string() + ": there is not enough memory for this image");
      status = Status::not_run;
    }
    progress.advance();
  });
  return status;
}

}  // namespace spotlit::cli
