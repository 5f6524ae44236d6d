// The input is an image file. One that starts with P is instead a PNG's size, type, palette and
// compressed data, which this wraps in chunks, since no mutation would get past their checksums.
#include <cstdint>
#include <string>
#include <string_view>

#include "io/png_files.hpp"
#include "spotlit/error.hpp"
#include "spotlit/image_file.hpp"

namespace {

namespace png = spotlit::io::png;

constexpr std::size_t png_prefix = 18;

std::string wrapped_as_png(const std::uint8_t* data, std::string_view input) {
  return spotlit::test::png_of({data[1], data[2], data[3], data[4], data[5] == '1'},
                               png::make_chunk("PLTE", input.substr(6, 12)) +
                                   png::make_chunk("tRNS", input.substr(6, data[6] % 8)) +
                                   png::make_chunk("IDAT", input.substr(png_prefix)));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  try {
    const bool bare = size > png_prefix && input[0] == 'P';
    spotlit::decode_image(bare ? wrapped_as_png(data, input) : input);
  } catch (const spotlit::Error&) {
    // Refusing is right for nearly every input.
  }
  return 0;
}
