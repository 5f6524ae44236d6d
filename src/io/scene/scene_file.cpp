#include "spotlit/scene_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/file_pieces.hpp"
#include "io/scene/animation.hpp"
#include "io/scene/overrides.hpp"
#include "io/scene/reader.hpp"
#include "scene/key_error.hpp"
#include "spotlit/file.hpp"
#include "spotlit/limits.hpp"
#include "yaml/document.hpp"

namespace spotlit {
namespace {

constexpr std::array<yaml::ListLimit, 3> list_limits{{
    {"draws", limits::draws, "draws"},
    {"triangles", limits::triangles, "triangles", true},
    {"lights", limits::lights, "lights an effect"},
}};

using io::override_line;

std::string with_place(const yaml::MarkedError& error, const std::filesystem::path& path,
                       const std::vector<Override>& overrides) {
  const yaml::Mark mark = error.mark();
  const std::string_view problem = error.what();
  if (mark.line != override_line) {
    return fmt::format("{}:{}:{}: {}", input_name(path), mark.line, mark.column, problem);
  }
  const Override& change = overrides[mark.column];
  if (change.label.empty()) {
    return fmt::format("--set {}={}: {}", change.key, change.value, problem);
  }
  if (!problem.starts_with(change.key)) return fmt::format("{}: {}", change.label, problem);
  return fmt::format("{}{}", change.label, problem.substr(change.key.size()));
}

void check_with_marks(const Scene& scene, const yaml::Document& document) {
  try {
    check(scene);
  } catch (const KeyError& error) {
    const yaml::Node node = document.follow(error.key()).nodes.back();
    yaml::Mark mark = node.mark();
    node.for_each_item([&](const yaml::Node& item) {
      if (item.is_scalar() && item.mark().line == override_line) mark = item.mark();
    });
    throw yaml::MarkedError(mark, error.what());
  }
}

}  // namespace

Override Override::parse(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw Error(ErrorKind::bad_input, "expected PATH=VALUE, not " + io::in_quotes(assignment));
  }
  return {std::string(assignment.substr(0, equals)), std::string(assignment.substr(equals + 1))};
}

struct SceneFile::State {
  explicit State(std::string_view text) : document(text, {.lists = list_limits}) {}

  void build(const std::filesystem::path& path, const LoadOptions& options) {
    overrides = options.overrides;
    const std::vector<std::uint32_t> components = io::write_overrides(document, overrides);
    const io::Value root(document.root());
    io::TextureRequests textures(path.parent_path());
    io::read_scene(root, scene, textures);
    dependencies = textures.fulfil(options);
    for (const std::uint32_t i : components) io::set_component(scene, overrides[i], i);
    check_with_marks(scene, document);
    animation = io::Animation(root, scene, overrides);
  }

  yaml::Document document;
  std::vector<Override> overrides;
  Scene scene;
  io::Animation animation;
  std::vector<std::filesystem::path> dependencies;
};

SceneFile SceneFile::load(const std::filesystem::path& path, const LoadOptions& options) {
  SceneFile file = parse(read_file(path, limits::scene_file_bytes), path, options);
  if (path != "-") file.state_->dependencies.insert(file.state_->dependencies.begin(), path);
  return file;
}

SceneFile SceneFile::parse(std::string_view text, const std::filesystem::path& path,
                           const LoadOptions& options) {
  try {
    auto state = std::make_unique<State>(text);
    state->build(path, options);
    return SceneFile(std::move(state));
  } catch (const yaml::MarkedError& error) {
    throw Error(ErrorKind::bad_input, with_place(error, path, options.overrides));
  }
}

SceneFile::SceneFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
SceneFile::SceneFile(SceneFile&& other) noexcept = default;
SceneFile& SceneFile::operator=(SceneFile&& other) noexcept = default;
SceneFile::~SceneFile() = default;

int SceneFile::frame_count() const { return state_->animation.frame_count(); }

const Scene& SceneFile::scene() const { return state_->scene; }

const Scene& SceneFile::seek(int frame) {
  if (frame < 0 || frame >= frame_count()) {
    throw Error(ErrorKind::bad_input, fmt::format("there is no frame {}; the scene has 0 to {}",
                                                  frame, frame_count() - 1));
  }
  state_->animation.seek(frame);
  return state_->scene;
}

Origin SceneFile::origin(std::string_view key) const {
  const auto within = [key](const Override& change) { return io::is_within(change.key, key); };
  const auto [nodes, rest] = state_->document.follow(key);
  const bool written = rest.empty() && !nodes.back().is_null();
  const bool removed = rest.empty() && !written;
  if (!removed && std::ranges::any_of(state_->overrides, within)) return Origin::overridden;
  if (!written) return state_->animation.moves(key) ? Origin::file : Origin::unset;
  return nodes.back().mark().line == override_line ? Origin::overridden : Origin::file;
}

const std::vector<std::filesystem::path>& SceneFile::dependencies() const {
  return state_->dependencies;
}

}  // namespace spotlit
