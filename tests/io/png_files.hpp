#pragma once

#include <string>

#include "io/image/codecs.hpp"
#include "io/image/png_chunks.hpp"

namespace spotlit::test {

enum PngColorType { png_grey = 0, png_rgb = 2, png_indexed = 3, png_rgba = 6 };

struct PngHeader {
  int width = 0;
  int height = 0;
  int depth = 8;
  int color_type = png_rgba;
  bool interlaced = false;
};

/// A whole file, with these chunks between its first and its last.
inline std::string png_of(const PngHeader& header, const std::string& chunks) {
  std::string data = io::big_endian_bytes(header.width, 4) + io::big_endian_bytes(header.height, 4);
  data += {static_cast<char>(header.depth), static_cast<char>(header.color_type), 0, 0,
           static_cast<char>(header.interlaced)};
  return std::string(io::png::signature) + io::png::make_chunk("IHDR", data) + chunks +
         io::png::make_chunk("IEND", "");
}

}  // namespace spotlit::test
