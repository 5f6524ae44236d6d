#include "validate/report/html_pictures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/image_memory.hpp"
#include "spotlit/image_file.hpp"
#include "validate/report/heat_map.hpp"

namespace spotlit::report {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  std::size_t written = 0;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<std::uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) text[written++] = digits[bits >> (count - 6) & 63];
  }
  if (count > 0) text[written] = digits[bits << (6 - count) & 63];
  return text;
}

/// A canvas rounds the colours of translucent pixels, so alpha travels apart, as the red of extra
/// rows. Bytes are differences from `base` where there is one, because those compress well.
Image opaque_planes(ImageView image, const ImageView* base, bool with_alpha) {
  Image planes(image.width, image.height * (with_alpha ? 2 : 1));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto byte = [&](int c) {
        return static_cast<std::uint8_t>(image.at(x, y)[c] -
                                         (base != nullptr ? base->at(x, y)[c] : 0));
      };
      std::ranges::copy(Rgba8{byte(0), byte(1), byte(2), 255}, planes.mutable_view().at(x, y));
      if (!with_alpha) continue;
      std::ranges::copy(Rgba8{byte(3), 0, 0, 255}, planes.mutable_view().at(x, y + image.height));
    }
  }
  return planes;
}

std::string plane_html(const char* name, ImageView image) {
  return fmt::format("<img data-plane=\"{0}\" alt=\"{0}\" src=\"data:image/png;base64,{1}\">\n",
                     name, base64(encode_image(image)));
}

}  // namespace

std::string viewer_html(const Pictures& pictures, const WorstPixel& worst, int width, int height) {
  const int full_width = pictures.actual.width();
  const int full_height = pictures.actual.height();
  width = std::min(width, full_width);
  height = std::min(height, full_height);
  const Region window{std::clamp(worst.x - width / 2, 0, full_width - width),
                      std::clamp(worst.y - height / 2, 0, full_height - height), width, height};
  const ImageView expected = cropped(pictures.expected, window);
  const ImageView actual = cropped(pictures.actual, window);
  const bool alpha = !is_opaque(expected) || !is_opaque(actual);

  std::string html;
  if (width < full_width || height < full_height) {
    html += fmt::format(
        "<p class=\"quiet\">To keep this page small, it shows only {}x{} pixels around the worst "
        "one.</p>\n",
        width, height);
  }
  html += fmt::format(
      "<div class=\"viewer\" data-left=\"{}\" data-top=\"{}\" data-worst-x=\"{}\" "
      "data-worst-y=\"{}\">\n",
      window.x, window.y, worst.x, worst.y);
  html += plane_html("expected", opaque_planes(expected, nullptr, alpha).view());
  html += plane_html("actual", opaque_planes(actual, &expected, alpha).view());
  html += plane_html("low", opaque_planes(cropped(pictures.low, window), &expected, alpha).view());
  html +=
      plane_html("high", opaque_planes(cropped(pictures.high, window), &expected, alpha).view());
  html += plane_html("heat", heat_map_of(pictures, window).view());
  return html + "</div>\n";
}

}  // namespace spotlit::report
