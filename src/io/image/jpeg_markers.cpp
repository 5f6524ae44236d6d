#include "io/image/jpeg_markers.hpp"

#include <fmt/core.h>
#include <libexif/exif-data.h>

#include <memory>
#include <new>

#include "io/image/codecs.hpp"
#include "scene/image_memory.hpp"

// The markers are those of ITU-T T.81, table B.1.
namespace spotlit::io {
namespace {

constexpr int huffman_tables = 0xC4;
constexpr int end_of_image = 0xD9;
constexpr int start_of_scan = 0xDA;
constexpr int exif_segment = 0xE1;
constexpr int jpeg_ls_frame = 0xF7;

/// The rest of its range holds two kinds of table and a reserved marker.
bool starts_frame(int marker) {
  return marker >> 4 == 0xC && marker != huffman_tables && marker != 0xC8 && marker != 0xCC;
}

bool is_restart(int marker) { return marker >= 0xD0 && marker <= 0xD7; }

/// An escaped 0xFF in a scan, padding, or a restart.
bool has_no_segment(int marker) { return marker <= 1 || marker == 0xFF || is_restart(marker); }

/// Drops the padding, and the needless restart, that some writers put at the end of a scan.
std::string_view without_filler(std::string_view scan) {
  scan = scan.substr(0, scan.find_last_not_of('\xFF') + 1);
  const std::uint32_t last = big_endian(scan.substr(scan.size() - 2));
  if (last >> 8 == 0xFF && is_restart(static_cast<int>(last & 0xFF))) scan.remove_suffix(2);
  return scan;
}

void check_frame(int marker, std::string_view segment, std::size_t file_bytes) {
  const auto unsupported = [](std::string_view kind) {
    refuse_image(fmt::format("{} JPEG is not supported", kind));
  };
  if (segment.size() < 6) refuse_image("the JPEG file is damaged: its frame header is too short");
  if ((marker & 3) == 3) unsupported("lossless");
  if ((marker & 4) != 0) unsupported("hierarchical");
  if ((marker & 8) != 0) unsupported("arithmetic-coded");
  if (segment[0] != 8) unsupported(fmt::format("{}-bit", big_endian(segment.substr(0, 1))));
  const std::uint32_t width = big_endian(segment.substr(3, 2));
  const std::uint32_t height = big_endian(segment.substr(1, 2));
  check_image_size(width, height);
  // Each 8x8 block takes at least a bit, and subsampling leaves at least half of them.
  constexpr std::size_t most_pixels_a_byte = 1024;
  if (width * height > most_pixels_a_byte * file_bytes) refuse_image("the JPEG file is truncated");
}

/// stb_image trusts these counts, and writes past its tables if they are too large.
void check_huffman_tables(std::string_view segment) {
  constexpr std::size_t head = 17;  // The table's number, and its count of codes of each length.
  while (!segment.empty()) {
    std::size_t codes = 0;
    for (const unsigned char count : segment.substr(1, head - 1)) codes += count;
    if (codes > 256 || head + codes > segment.size()) {
      refuse_image("the JPEG file is damaged: a Huffman table is too long");
    }
    segment.remove_prefix(head + codes);
  }
}

int orientation_in(std::string_view segment) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(bytes_of(segment), static_cast<unsigned>(segment.size())),
      exif_data_unref);
  if (!exif) throw std::bad_alloc();
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr) return 1;
  const ExifByteOrder order = exif_data_get_byte_order(exif.get());
  unsigned value = 1;
  if (entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
    value = exif_get_short(entry->data, order);
  }
  if (entry->format == EXIF_FORMAT_LONG && entry->size >= 4) {
    value = exif_get_long(entry->data, order);
  }
  return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
}

}  // namespace

JpegLayout read_jpeg_layout(std::string_view file) {
  int orientation = 0;
  std::size_t end = 0;
  bool in_scan = false;
  for (std::size_t at = file.find('\xFF', 2); at < file.size() - 1; at = file.find('\xFF', at)) {
    const int marker = bytes_of(file)[++at];
    if (has_no_segment(marker)) continue;
    if (in_scan) end = without_filler(file.substr(0, at)).size();
    in_scan = marker == start_of_scan;
    if (marker == end_of_image && end == 0) break;
    if (marker == end_of_image) return {orientation == 0 ? 1 : orientation, end};
    if (marker == jpeg_ls_frame) refuse_image("JPEG-LS is not supported");
    // Skipping whole segments passes over the end marker of a thumbnail.
    const std::size_t length = big_endian(file.substr(++at, 2));
    if (length < 2 || length > file.size() - at) break;
    const std::string_view segment = file.substr(at + 2, length - 2);
    if (starts_frame(marker)) check_frame(marker, segment, file.size());
    if (marker == huffman_tables) check_huffman_tables(segment);
    if (marker == exif_segment && orientation == 0 && segment.starts_with("Exif")) {
      orientation = orientation_in(segment);
    }
    at += length;
  }
  refuse_image("the JPEG file is truncated");
}

}  // namespace spotlit::io
