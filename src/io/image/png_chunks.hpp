#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The container of a PNG file: ISO/IEC 15948, sections 5 and 11.2.
namespace spotlit::io::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
/// Starts the compressed data: deflate with a window of 32 KiB (RFC 1950).
inline constexpr std::string_view zlib_header = "\x78\x01";

/// A chunk's length, type and checksum take four bytes each.
inline constexpr std::size_t framing_bytes = 12;
/// The data of IHDR, which starts with the width and the height.
inline constexpr std::size_t header_bytes = 13;

/// The data of the chunks that affect pixels, as views of a file's bytes.
struct Chunks {
  std::string_view header;
  std::string_view palette{};
  std::string_view transparency{};
  std::vector<std::string_view> data{};
};

/// Checks the file's structure, size limit and every checksum.
Chunks read_chunks(std::string_view file);

std::string make_chunk(std::string_view type, std::string_view data);

}  // namespace spotlit::io::png
