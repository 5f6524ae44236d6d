#include "cli/output_flags.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "spotlit/error.hpp"

namespace spotlit::cli {

void OutputFlags::declare(Options& options, const std::string& help) {
  options.add("-o,--output", "OUT", path, help).required();
  options.choice<ImageFormat>(
      "--format", write.format,
      {{"png", ImageFormat::png}, {"jpeg", ImageFormat::jpeg}, {"rgba", ImageFormat::rgba}},
      "For a folder or standard output, where no extension says");
  options.call("--quality", "N", fmt::format("Of a JPEG, 1 to 100. Default: {}", write.quality),
               [this](const std::string& text) { write.quality = number_within(text, 1, 100); });
}

void OutputFlags::settle(const std::filesystem::path& name) {
  const ImageFormat by_name = format_for(name);
  if (name.has_extension() && write.format && write.format != by_name) {
    throw Error(ErrorKind::bad_input, "--format contradicts the extension of " + path.string());
  }
  if (!write.format) write.format = by_name;
  if (is_standard_output() && isatty(STDOUT_FILENO) == 1) {
    throw Error(ErrorKind::bad_input, "standard output is a terminal; redirect it or name a file");
  }
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (!error) return;
  throw Error(ErrorKind::write_failed,
              fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
}

std::filesystem::path place_of(const std::filesystem::path& path) {
  std::error_code error;
  const auto place = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  return error ? path : place;
}

}  // namespace spotlit::cli
