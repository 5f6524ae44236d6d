#include "io/image/png_chunks.hpp"

#include <fmt/core.h>
#include <isa-l/crc.h>

#include <algorithm>

#include "io/image/codecs.hpp"
#include "scene/image_memory.hpp"

namespace spotlit::io::png {
namespace {

std::uint32_t checksum_of(std::string_view bytes) {
  return crc32_gzip_refl(0, bytes_of(bytes), bytes.size());
}

struct Chunk {
  std::string_view type;
  std::string_view data;
};

Chunk take_chunk(std::string_view& rest) {
  const std::size_t length = big_endian(rest.substr(0, 4));
  if (rest.size() < framing_bytes + length) refuse_image("the PNG file is truncated");
  const Chunk chunk{rest.substr(4, 4), rest.substr(8, length)};
  const auto is_letter = [](char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); };
  if (!std::ranges::all_of(chunk.type, is_letter)) {
    refuse_image("the PNG file is damaged: a chunk has no valid type");
  }
  if (checksum_of(rest.substr(4, 4 + length)) != big_endian(rest.substr(8 + length, 4))) {
    refuse_image(fmt::format("the PNG file is damaged: bad CRC checksum in {}", chunk.type));
  }
  rest.remove_prefix(framing_bytes + length);
  return chunk;
}

std::string_view take_header(std::string_view& rest) {
  const Chunk chunk = take_chunk(rest);
  if (chunk.type == "CgBI") refuse_image("Apple's CgBI variant of PNG is not supported");
  if (chunk.type != "IHDR" || chunk.data.size() != header_bytes) {
    refuse_image("the PNG file has no header");
  }
  check_image_size(big_endian(chunk.data.substr(0, 4)), big_endian(chunk.data.substr(4, 4)));
  return chunk.data;
}

}  // namespace

Chunks read_chunks(std::string_view file) {
  if (signature.starts_with(file)) refuse_image("the PNG file is truncated");
  if (!file.starts_with(signature)) {
    refuse_image("the PNG file is damaged: its signature is wrong, as after a transfer as text");
  }
  file.remove_prefix(signature.size());
  Chunks chunks{take_header(file)};
  for (Chunk chunk = take_chunk(file); chunk.type != "IEND"; chunk = take_chunk(file)) {
    if (chunk.type == "IDAT") {
      chunks.data.push_back(chunk.data);
    } else if (chunk.type == "PLTE") {
      chunks.palette = chunk.data;
    } else if (chunk.type == "tRNS") {
      chunks.transparency = chunk.data;
    } else if (chunk.type[0] <= 'Z') {  // A capital marks a chunk that a reader must understand.
      refuse_image(fmt::format("the PNG file has an unexpected {} chunk", chunk.type));
    }
  }
  if (chunks.data.empty()) refuse_image("the PNG file has no image data");
  return chunks;
}

std::string make_chunk(std::string_view type, std::string_view data) {
  std::string chunk = big_endian_bytes(data.size(), 4);
  chunk.append(type).append(data);
  return chunk + big_endian_bytes(checksum_of(std::string_view(chunk).substr(4)), 4);
}

}  // namespace spotlit::io::png
