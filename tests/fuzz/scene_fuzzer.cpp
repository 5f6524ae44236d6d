// The input is a scene file. Each line after a form feed is an override.
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <tuple>

#include "spotlit/spotlit.hpp"

namespace {

using namespace spotlit;

/// No file is opened, whatever the scene names.
Texture plain_texture(const std::filesystem::path& path) {
  static const std::uint8_t pixels[8 * 8 * bytes_per_pixel]{};
  if (path.extension() != ".png") throw Error(ErrorKind::bad_input, "no such image");
  return Texture(ImageView{pixels, 8, 8});
}

std::optional<SceneFile> load(std::string_view input) {
  const std::string_view text = input.substr(0, input.find('\f'));
  LoadOptions options{.threads = 1, .load_texture = plain_texture};
  try {
    for (input.remove_prefix(text.size()); input.size() > 1;) {
      const std::string_view line = input.substr(1, input.find('\n', 1) - 1);
      options.overrides.push_back(Override::parse(line));
      input.remove_prefix(line.size() + 1);
    }
    return SceneFile::parse(text, "no-such-folder/scene", options);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::optional<SceneFile> file = load({reinterpret_cast<const char*>(data), size});
  if (!file) return 0;
  // What was accepted must be valid at its ends, and must print as something that reads back.
  check(file->scene());
  check(file->seek(file->frame_count() - 1));
  file->seek(file->frame_count() / 2);
  std::ignore = file->origin("effects.torch.radius");
  const std::string printed = effects_to_yaml(file->scene());
  if (effects_to_yaml(SceneFile::parse("size: [1, 1]\n" + printed).scene()) != printed) {
    std::abort();
  }
  return 0;
}
