#include "io/image/png_feed.hpp"

#include "io/image/codecs.hpp"

namespace spotlit::io::png {

Feed::Feed(const Chunks& chunks)
    : packed_(chunks.data),
      inflater_(std::make_unique_for_overwrite<Inflater>()),
      before_(std::string(signature) + make_chunk("IHDR", chunks.header)) {
  if (!chunks.palette.empty()) before_ += make_chunk("PLTE", chunks.palette);
  if (!chunks.transparency.empty()) before_ += make_chunk("tRNS", chunks.transparency);
  before_ += make_chunk("IDAT", zlib_header);
  isal_inflate_init(&inflater_->state);
  inflater_->state.crc_flag = ISAL_ZLIB;
}

void Feed::read(std::uint8_t* bytes, std::size_t count) {
  for (std::span out(reinterpret_cast<char*>(bytes), count); !out.empty();) {
    if (before_.empty() && block_.empty() && after_.empty()) refill();
    const auto take = [&out](std::string_view waiting) {
      const std::size_t taken = waiting.copy(out.data(), out.size());
      out = out.subspan(taken);
      return taken;
    };
    before_.erase(0, take(before_));
    block_.remove_prefix(take(block_));
    after_.erase(0, take(after_));
  }
}

void Feed::finish() {
  while (!has_ended()) inflate_block();
  check_limit();
}

bool Feed::has_ended() const { return inflater_->state.block_state == ISAL_BLOCK_FINISH; }

void Feed::check_limit() const {
  if (unpacked_bytes_ <= limit_) return;
  refuse_image("the PNG file is damaged: its image data does not end with the image");
}

std::size_t Feed::inflate_block() {
  check_limit();
  inflate_state& state = inflater_->state;
  state.next_out = inflater_->block;
  state.avail_out = block_bytes;
  for (;;) {
    const int status = isal_inflate(&state);
    if (status == ISAL_INCORRECT_CHECKSUM) {
      refuse_image("the PNG file is damaged: bad Adler-32 checksum in its image data");
    }
    if (status != ISAL_DECOMP_OK) refuse_image("the PNG file is damaged: bad compressed data");
    if (state.avail_out == 0 || has_ended()) break;
    if (packed_.empty()) refuse_image("the PNG file's image data is truncated");
    state.next_in = const_cast<std::uint8_t*>(bytes_of(packed_.front()));
    state.avail_in = static_cast<std::uint32_t>(packed_.front().size());
    packed_ = packed_.subspan(1);
  }
  unpacked_bytes_ += block_bytes - state.avail_out;
  return block_bytes - state.avail_out;
}

/// Makes a data chunk of one stored block: RFC 1951, section 3.2.4.
void Feed::refill() {
  if (has_ended()) refuse_image("the PNG file's image data is truncated");
  const std::size_t size = inflate_block();
  const std::string block_head{static_cast<char>(has_ended()), static_cast<char>(size),
                               static_cast<char>(size >> 8), static_cast<char>(~size),
                               static_cast<char>(~size >> 8)};
  const std::string adler = has_ended() ? big_endian_bytes(inflater_->state.crc, 4) : "";
  before_ = big_endian_bytes(block_head.size() + size + adler.size(), 4) + "IDAT" + block_head;
  block_ = {reinterpret_cast<const char*>(inflater_->block), size};
  after_ = adler + big_endian_bytes(0, 4);
}

}  // namespace spotlit::io::png
