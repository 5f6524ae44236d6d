#include "io/scene/textures.hpp"

#include <fmt/core.h>

#include "scene/parallel.hpp"
#include "spotlit/image_file.hpp"

namespace spotlit::io {

void TextureRequests::add(const Value& name, Texture& texture) {
  const std::string_view text = name.text("an image file's name");
  auto known = by_name_.find(text);
  if (known == by_name_.end()) {
    if (text.find('\0') != std::string_view::npos) name.refuse_as_not("an image file's name");
    std::filesystem::path path = folder_ / text;
    if (path == "-") path = "./-";
    std::error_code missing;
    const std::filesystem::path real = std::filesystem::canonical(path, missing);
    const auto [file, is_new] = by_file_.emplace(missing ? path : real, requests_.size());
    if (is_new) requests_.push_back({path, name.path(), name.node().mark(), {}});
    known = by_name_.emplace(text, file->second).first;
  }
  requests_[known->second].users.push_back(&texture);
}

std::vector<std::filesystem::path> TextureRequests::fulfil(const LoadOptions& options) {
  const int threads = threads_or_all(options.threads);
  parallel_for(requests_.size(), threads, [&](std::size_t index, int) {
    const Request& request = requests_[index];
    try {
      const Texture texture = options.load_texture ? options.load_texture(request.path)
                                                   : Texture(read_image(request.path));
      for (Texture* user : request.users) *user = texture;
    } catch (const Error& error) {
      throw yaml::MarkedError(request.mark, fmt::format("{}: {}", request.key, error.what()));
    }
  });
  std::vector<std::filesystem::path> paths;
  for (const Request& request : requests_) paths.push_back(request.path);
  return paths;
}

}  // namespace spotlit::io
