#include "spotlit/image_file.hpp"

#include <fmt/core.h>

#include <cctype>

#include "io/file_pieces.hpp"
#include "io/image/codecs.hpp"
#include "scene/image_memory.hpp"
#include "scene/parallel.hpp"
#include "spotlit/file.hpp"

namespace spotlit {
namespace {

/// The largest image at 16 bits a channel and with no compression takes just over 2 GiB.
constexpr std::size_t image_file_bytes = std::size_t{2304} << 20;

/// Calls use(pieces) with the encoded file, which saves joining or copying them.
template <class Use>
void with_encoded(ImageView image, ImageFormat format, const WriteOptions& options, Use use) {
  check_view(image);
  const int threads = threads_or_all(options.threads);
  std::vector<std::string> encoded;
  if (format == ImageFormat::png) encoded = io::encode_png(image, threads);
  if (format == ImageFormat::jpeg) encoded = io::encode_jpeg(image, options.quality, threads);
  std::vector<std::string_view> pieces(encoded.begin(), encoded.end());
  if (format == ImageFormat::rgba) {
    const std::size_t row_bytes = image.width * bytes_per_pixel;
    const int rows = image.stride == image.width * bytes_per_pixel ? image.height : 1;
    for (int y = 0; y < image.height; y += rows) {
      pieces.emplace_back(reinterpret_cast<const char*>(image.row(y)), rows * row_bytes);
    }
  }
  use(pieces);
}

}  // namespace

Image decode_image(std::string_view bytes) { return io::decoder_for(bytes)(bytes); }

Image read_image(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, image_file_bytes);
  try {
    return decode_image(bytes);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}: {}", input_name(path), error.what()));
  }
}

std::string encode_image(ImageView image, const WriteOptions& options) {
  std::string bytes;
  with_encoded(image, options.format.value_or(ImageFormat::png), options, [&](Pieces pieces) {
    std::size_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    bytes.reserve(size);
    for (const std::string_view piece : pieces) bytes += piece;
  });
  return bytes;
}

void write_image(const std::filesystem::path& path, ImageView image, const WriteOptions& options) {
  with_encoded(image, options.format ? *options.format : format_for(path), options,
               [&](Pieces pieces) { write_pieces(path, pieces); });
}

ImageFormat format_for(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (extension == ".png" || extension.empty()) return ImageFormat::png;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
  if (extension == ".rgba") return ImageFormat::rgba;
  throw Error(ErrorKind::bad_input,
              fmt::format("cannot write {}: {} is not supported; use .png, .jpg or .rgba",
                          path.string(), extension));
}

}  // namespace spotlit
