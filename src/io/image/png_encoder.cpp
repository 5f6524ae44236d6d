#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>

#include "io/image/codecs.hpp"
#include "io/image/png_chunks.hpp"
#include "io/image/stb_write.hpp"
#include "scene/image_memory.hpp"
#include "scene/parallel.hpp"

// Strips of rows become PNGs of their own, in parallel, and their data chunks are then joined. The
// image alone sets their height, so the file does not depend on the number of threads. In one
// piece, stb_image_write would also need memory for three more copies of the image.
namespace spotlit::io::png {
namespace {

constexpr int strip_bytes = 256 << 10;
constexpr std::size_t head_bytes = signature.size() + framing_bytes + header_bytes;

/// One thread's compressor. It is left uninitialised, so that a small image touches few pages.
struct Deflater {
  isal_zstream stream;
  std::uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
};

struct Strip {
  /// All but the first start a row early, for the filter's sake. That line is not stored.
  int borrowed_bytes = 0;
  bool is_last = false;
  Deflater* deflater = nullptr;
  // What the checksum of the whole stream is made from.
  std::uint32_t adler = 0;
  int stored_bytes = 0;
};

/// stb_image_write passes its hook no context.
thread_local Strip* current_strip = nullptr;

/// The rows end to end, with three or four channels.
std::unique_ptr<std::uint8_t[]> packed_rows(ImageView rows, std::size_t channels) {
  const std::size_t width = rows.width;
  auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(rows.height * width * channels + 1);
  for (int y = 0; y < rows.height; ++y) {
    const std::uint8_t* row = rows.row(y);
    std::uint8_t* out = &packed[y * width * channels];
    // With three, each pixel overwrites the alpha of the one before.
    for (std::size_t x = 0; x < width; ++x) {
      std::memcpy(out + x * channels, row + x * bytes_per_pixel, bytes_per_pixel);
    }
  }
  return packed;
}

/// A PNG of these rows without its last chunk, and unless it is the first without its head.
std::string chunks_of_strip(ImageView rows, int channels, Strip& strip) {
  current_strip = &strip;
  int bytes = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> file(
      stbi_write_png_to_mem(packed_rows(rows, channels).get(), 0, rows.width, rows.height, channels,
                            &bytes),
      std::free);
  current_strip = nullptr;
  if (!file) throw std::bad_alloc();
  return {file.get() + (strip.borrowed_bytes > 0 ? head_bytes : 0),
          file.get() + bytes - framing_bytes};
}

/// Makes the first strip's header that of the whole image.
void set_height(std::string& first, int height) {
  std::string header = first.substr(signature.size() + 8, header_bytes);
  big_endian_bytes(height, 4).copy(&header[4], 4);
  first.replace(signature.size(), framing_bytes + header_bytes, make_chunk("IHDR", header));
}

std::string last_chunks(const std::vector<Strip>& strips) {
  uLong adler = 1;
  for (const Strip& strip : strips) adler = adler32_combine(adler, strip.adler, strip.stored_bytes);
  return make_chunk("IDAT", big_endian_bytes(adler, 4)) + make_chunk("IEND", "");
}

}  // namespace

unsigned char* deflate_strip(unsigned char* lines, int bytes, int* packed_bytes, int /*level*/) {
  Strip& strip = *current_strip;
  lines += strip.borrowed_bytes;
  strip.stored_bytes = bytes - strip.borrowed_bytes;
  strip.adler = isal_adler32(1, lines, strip.stored_bytes);
  // More than stored blocks need, which is what incompressible data becomes.
  const std::size_t room = bytes + bytes / 8 + 1024;
  auto* packed = static_cast<unsigned char*>(std::malloc(room));
  if (packed == nullptr) return nullptr;
  const std::size_t start = strip.borrowed_bytes == 0 ? zlib_header.size() : 0;
  std::memcpy(packed, zlib_header.data(), start);

  isal_zstream& stream = strip.deflater->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = strip.deflater->workspace;
  stream.level_buf_size = sizeof strip.deflater->workspace;
  // A full flush ends on a byte, which lets the next strip follow in the same stream.
  stream.flush = strip.is_last ? NO_FLUSH : FULL_FLUSH;
  stream.end_of_stream = strip.is_last ? 1 : 0;
  stream.next_in = lines;
  stream.avail_in = strip.stored_bytes;
  stream.next_out = packed + start;
  stream.avail_out = static_cast<std::uint32_t>(room - start);
  if (isal_deflate_stateless(&stream) != COMP_OK) {
    std::free(packed);
    return nullptr;
  }
  *packed_bytes = static_cast<int>(start + stream.total_out);
  return packed;
}

}  // namespace spotlit::io::png

std::vector<std::string> spotlit::io::encode_png(ImageView image, int threads) {
  using namespace png;
  // Picking the best filter for each row would save under 7% on photos, and slow every reader.
  constexpr int subtract_row_above = 2;
  static std::once_flag filter_set;
  std::call_once(filter_set, [] { stbi_write_force_png_filter = subtract_row_above; });

  const int channels = is_opaque(image) ? 3 : 4;
  const int row_bytes = image.width * channels;
  const int rows = strip_bytes / row_bytes;
  std::vector<Strip> strips((image.height + rows - 1) / rows);
  std::vector<std::string> pieces(strips.size());
  std::vector<std::unique_ptr<Deflater>> deflaters(threads);
  parallel_for(strips.size(), threads, [&](std::size_t index, int worker) {
    if (!deflaters[worker]) deflaters[worker] = std::make_unique_for_overwrite<Deflater>();
    const int top = std::max(static_cast<int>(index) * rows - 1, 0);
    const int bottom = std::min(static_cast<int>(index + 1) * rows, image.height);
    strips[index] = {index > 0 ? 1 + row_bytes : 0, bottom == image.height,
                     deflaters[worker].get()};
    pieces[index] = chunks_of_strip({image.row(top), image.width, bottom - top, image.stride},
                                    channels, strips[index]);
  });
  set_height(pieces.front(), image.height);
  pieces.push_back(last_chunks(strips));
  return pieces;
}
