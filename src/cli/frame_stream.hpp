#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

#include "spotlit/image_file.hpp"

namespace spotlit::cli {

/// Lets frames that finish in any order onto standard output in order.
class FrameStream {
 public:
  /// Waits until every frame with a lower index has been written.
  void write(std::size_t index, ImageView frame, const WriteOptions& options);
  /// A frame has failed, so those after it must stop waiting.
  void abandon();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t next_ = 0;
  bool abandoned_ = false;
};

}  // namespace spotlit::cli
