#include "spotlit/image.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "scene/image_memory.hpp"
#include "spotlit/error.hpp"
#include "spotlit/limits.hpp"

namespace spotlit {
namespace {

constexpr std::size_t cache_line = 64;

std::uint8_t* allocate_pixels(std::size_t width, std::size_t height) {
  const std::size_t bytes = width * height * bytes_per_pixel;
  const std::size_t padding = width * bytes_per_pixel + image_padding;
  // Faulting a frame in by 4 KiB pages takes many times longer than lighting it.
  const std::size_t alignment = bytes >= huge_page ? huge_page : cache_line;
  const std::size_t padded = (bytes + padding + alignment - 1) / alignment * alignment;
  auto* pixels = static_cast<std::uint8_t*>(std::aligned_alloc(alignment, padded));
  if (pixels == nullptr) throw std::bad_alloc();
  if (alignment == huge_page) madvise(pixels, padded, MADV_HUGEPAGE);
  std::memset(pixels + bytes, 0, padding);
  return pixels;
}

}  // namespace

bool is_opaque(ImageView image) {
  for (int y = 0; y < image.height; ++y) {
    std::uint32_t shared_bits = ~0U;
    for (int x = 0; x < image.width; ++x) {
      std::uint32_t texel = 0;
      std::memcpy(&texel, image.at(x, y), sizeof texel);
      shared_bits &= texel;
    }
    if (shared_bits >> 24 != 255) return false;
  }
  return true;
}

void check_image_size(long long width, long long height) {
  if (width >= 1 && height >= 1 && width <= limits::image_side && height <= limits::image_side) {
    return;
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("a size of {}x{} is outside the limit of 1 to {} pixels a side", width,
                          height, limits::image_side));
}

void check_view(ImageView view) {
  check_image_size(view.width, view.height);
  if (view.pixels == nullptr) throw Error(ErrorKind::bad_input, "the image has no pixels");
  if (std::abs(view.stride) < view.width * bytes_per_pixel) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a stride of {} bytes is too small for a row of {} pixels", view.stride,
                            view.width));
  }
}

void Image::Free::operator()(std::uint8_t* pixels) const { std::free(pixels); }

Image::Image(int width, int height) : width_(width), height_(height) {
  check_image_size(width, height);
  pixels_.reset(allocate_pixels(width, height));
}

Image::Image(ImageView source) : Image(source.width, source.height) {
  check_view(source);
  for (int y = 0; y < height_; ++y) {
    std::memcpy(mutable_view().row(y), source.row(y), width_ * bytes_per_pixel);
  }
}

Texture::Texture(Image image) {
  check_view(image.view());
  opaque_ = is_opaque(image.view());
  image_ = std::make_shared<const Image>(std::move(image));
}

}  // namespace spotlit
