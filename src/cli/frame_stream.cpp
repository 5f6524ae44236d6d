#include "cli/frame_stream.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <string>

#include "spotlit/file.hpp"

namespace spotlit::cli {
namespace {

/// At a pipe's usual 64 KiB, each frame wakes the reader a hundred times. Nothing happens if
/// standard output is no pipe, or may not grow.
void widen_pipe() {
  constexpr int most_without_privilege = 1 << 20;
  fcntl(STDOUT_FILENO, F_SETPIPE_SZ, most_without_privilege);
}

}  // namespace

void FrameStream::write(std::size_t index, ImageView frame, const WriteOptions& options) {
  const bool raw = options.format == ImageFormat::rgba;
  const std::string encoded = raw ? "" : encode_image(frame, options);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return next_ == index || abandoned_; });
  if (abandoned_) return;
  if (index == 0) widen_pipe();
  if (raw) {
    write_image("-", frame, options);
  } else {
    write_file("-", encoded);
  }
  ++next_;
  changed_.notify_all();
}

void FrameStream::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  changed_.notify_all();
}

}  // namespace spotlit::cli
