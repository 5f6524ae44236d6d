#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "io/image/codecs.hpp"
#include "io/image/stb_write.hpp"
#include "scene/parallel.hpp"

// Strips of rows become JPEGs of their own, in parallel. They have the same tables, so their scans
// make one scan when restart markers are put between them.
namespace spotlit::io {
namespace {

/// Whole rows of blocks, and few enough that a restart interval can count the widest image's.
constexpr int jpeg_strip_rows = 128;

std::vector<std::uint8_t> over_black(ImageView strip) {
  std::vector<std::uint8_t> rgb(std::size_t{3} * strip.width * strip.height);
  std::uint8_t* out = rgb.data();
  for (int y = 0; y < strip.height; ++y) {
    for (int x = 0; x < strip.width; ++x) {
      const std::uint8_t* pixel = strip.at(x, y);
      for (int i = 0; i < 3; ++i) {
        *out++ = static_cast<std::uint8_t>((pixel[i] * pixel[3] + 127) / 255);
      }
    }
  }
  return rgb;
}

/// Flattened, so that stb's transforms are vectorised and no call is made for each byte.
[[gnu::flatten]] std::string jpeg_of_strip(ImageView strip, int quality) {
  std::string file;
  const auto append = [](void* text, void* bytes, int count) {
    for (const char byte : std::string_view(static_cast<const char*>(bytes), count)) {
      static_cast<std::string*>(text)->push_back(byte);
    }
  };
  stbi_write_jpg_to_func(append, &file, strip.width, strip.height, 3, over_black(strip).data(),
                         quality);
  return file;
}

std::size_t past_segment(std::string_view file, std::size_t at) {
  return at + 2 + big_endian(file.substr(at + 2, 2));
}

std::size_t find_segment(std::string_view file, char marker) {
  std::size_t at = 2;
  while (file.at(at + 1) != marker) at = past_segment(file, at);
  return at;
}

/// Makes the first strip's header that of the whole image.
void widen_header(std::string& first, ImageView image) {
  const std::size_t frame = find_segment(first, '\xC0');
  big_endian_bytes(image.height, 2).copy(&first[frame + 5], 2);
  const int block = 8 * (first[frame + 11] & 15);  // Twice as large with subsampled colour.
  const int interval = (image.width + block - 1) / block * (jpeg_strip_rows / block);
  first.insert(find_segment(first, '\xDA'),
               "\xFF\xDD" + big_endian_bytes(4, 2) + big_endian_bytes(interval, 2));
}

}  // namespace

std::vector<std::string> encode_jpeg(ImageView image, int quality, int threads) {
  if (quality < 1 || quality > 100) {
    refuse_image(fmt::format("a JPEG quality of {} is outside the range 1 to 100", quality));
  }
  std::vector<std::string> pieces((image.height + jpeg_strip_rows - 1) / jpeg_strip_rows);
  parallel_for(pieces.size(), threads, [&](std::size_t index, int) {
    const int top = static_cast<int>(index) * jpeg_strip_rows;
    const int rows = std::min(jpeg_strip_rows, image.height - top);
    std::string piece = jpeg_of_strip({image.row(top), image.width, rows, image.stride}, quality);
    if (index > 0) piece.erase(0, past_segment(piece, find_segment(piece, '\xDA')));
    // The end marker becomes the next of eight restart markers.
    if (index + 1 < pieces.size()) piece.back() = static_cast<char>(0xD0 + index % 8);
    pieces[index] = std::move(piece);
  });
  if (pieces.size() > 1) widen_header(pieces.front(), image);
  return pieces;
}

}  // namespace spotlit::io
