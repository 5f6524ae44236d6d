#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "spotlit/error.hpp"
#include "spotlit/image.hpp"

namespace spotlit::io {

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_tga(std::string_view bytes);

/// The file is these pieces in order.
std::vector<std::string> encode_png(ImageView image, int threads);
std::vector<std::string> encode_jpeg(ImageView image, int quality, int threads);

using Decoder = Image (*)(std::string_view);
/// Throws an error that names the format, if it is one that cannot be read.
Decoder decoder_for(std::string_view bytes);

[[noreturn]] inline void refuse_image(const std::string& problem) {
  throw Error(ErrorKind::bad_input, problem);
}

inline std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (const unsigned char byte : bytes) number = number << 8 | byte;
  return number;
}

inline std::uint32_t little_endian(std::string_view bytes) {
  return big_endian(std::string(bytes.rbegin(), bytes.rend()));
}

inline std::string big_endian_bytes(std::size_t number, int count) {
  std::string bytes;
  while (count-- > 0) bytes += static_cast<char>(number >> 8 * count);
  return bytes;
}

inline const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

}  // namespace spotlit::io
