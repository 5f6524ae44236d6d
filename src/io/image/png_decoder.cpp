#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "io/image/codecs.hpp"
#include "io/image/png_chunks.hpp"
#include "io/image/png_feed.hpp"

namespace spotlit::io::png {
namespace {

/// libpng's state, set to read a Feed and to throw its errors.
struct Reader {
  explicit Reader(Feed& feed)
      : png(png_create_read_struct(PNG_LIBPNG_VER_STRING, &last_warning, fail, warn)),
        info(png_create_info_struct(png)) {
    if (info == nullptr) {
      png_destroy_read_struct(&png, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png, &feed, [](png_structp self, png_bytep bytes, std::size_t count) {
      static_cast<Feed*>(png_get_io_ptr(self))->read(bytes, count);
    });
    // Both kinds of checksum are checked before libpng sees the data.
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }

  /// The cause of an error in the header comes first, as a warning.
  static void warn(png_structp self, png_const_charp text) {
    *static_cast<std::string*>(png_get_error_ptr(self)) = text;
  }

  [[noreturn]] static void fail(png_structp self, png_const_charp text) {
    const std::string& warning = *static_cast<std::string*>(png_get_error_ptr(self));
    refuse_image(fmt::format("the PNG file is damaged: {}{}", text,
                             warning.empty() ? "" : " (" + warning + ")"));
  }

  std::string last_warning;
  png_structp png;
  png_infop info;
};

/// Each row starts with its indices, a byte each, which become colours. libpng would quietly paint
/// an index past the palette black.
void apply_palette(const Chunks& chunks, MutableImageView image) {
  const std::size_t colors = chunks.palette.size() / 3;
  std::string texels(colors * bytes_per_pixel, '\xFF');
  for (std::size_t i = 0; i < colors; ++i) {
    chunks.palette.copy(&texels[i * bytes_per_pixel], 3, 3 * i);
    if (i < chunks.transparency.size()) texels[i * bytes_per_pixel + 3] = chunks.transparency[i];
  }
  for (int y = 0; y < image.height; ++y) {
    std::uint8_t* row = image.row(y);
    if (*std::max_element(row, row + image.width) >= colors) {
      refuse_image("the PNG file is damaged: a colour is not in its palette");
    }
    for (int x = image.width - 1; x >= 0; --x) {
      std::memcpy(image.at(x, y), &texels[row[x] * bytes_per_pixel], bytes_per_pixel);
    }
  }
}

}  // namespace
}  // namespace spotlit::io::png

spotlit::Image spotlit::io::decode_png(std::string_view bytes) {
  const png::Chunks chunks = png::read_chunks(bytes);
  png::Feed feed(chunks);
  const png::Reader reader(feed);
  png_read_info(reader.png, reader.info);
  Image image(static_cast<int>(png_get_image_width(reader.png, reader.info)),
              static_cast<int>(png_get_image_height(reader.png, reader.info)));
  // Interlacing adds under 4 bytes a row. Some writers leave a few to spare, which do no harm.
  feed.limit_to((png_get_rowbytes(reader.png, reader.info) + 4) * image.height() + 4096);

  const bool indexed = png_get_color_type(reader.png, reader.info) == PNG_COLOR_TYPE_PALETTE;
  if (indexed) {
    png_set_packing(reader.png);
  } else {
    png_set_expand(reader.png);
    png_set_scale_16(reader.png);
    png_set_gray_to_rgb(reader.png);
    png_set_add_alpha(reader.png, 255, PNG_FILLER_AFTER);
  }
  std::vector<png_bytep> rows(image.height());
  for (int y = 0; y < image.height(); ++y) rows[y] = image.mutable_view().row(y);
  png_read_image(reader.png, rows.data());
  feed.finish();
  if (indexed) png::apply_palette(chunks, image.mutable_view());
  return image;
}
