#pragma once

#include <isa-l/igzip_lib.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/image/png_chunks.hpp"

namespace spotlit::io::png {

/// A file as libpng is to read it: the same picture, with its data already unpacked into deflate's
/// stored blocks. With ISA-L doing that in place of zlib, a photo is read in a third less time.
class Feed {
 public:
  /// `chunks` must outlive it.
  explicit Feed(const Chunks& chunks);

  /// The data chunks that it gives have no valid CRC, since the real ones have been checked.
  void read(std::uint8_t* bytes, std::size_t count);
  /// Data that unpacks to more is refused.
  void limit_to(std::size_t bytes) { limit_ = bytes; }
  /// Runs on to the data's own checksum, which libpng may stop short of.
  void finish();

 private:
  static constexpr std::size_t block_bytes = 0xFFFF;  ///< The most that a stored block holds.

  struct Inflater {
    inflate_state state;
    std::uint8_t block[block_bytes];
  };

  [[nodiscard]] bool has_ended() const;
  void check_limit() const;
  std::size_t inflate_block();
  void refill();

  std::span<const std::string_view> packed_;
  std::unique_ptr<Inflater> inflater_;
  std::size_t unpacked_bytes_ = 0;
  std::size_t limit_ = SIZE_MAX;
  // What is waiting to be read, in this order.
  std::string before_;
  std::string_view block_;
  std::string after_;
};

}  // namespace spotlit::io::png
