#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

#include "bounds/interval.hpp"

namespace spotlit::bounds {

enum class Side { below, above, either };

/// Names a discontinuity, so that a pixel falls on the same side of it each time they meet.
inline std::uint64_t choice_key(std::initializer_list<double> values) {
  std::uint64_t key = 0;
  for (const double value : values) {
    key = (key ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x9e3779b97f4a7c15;
    key ^= key >> 29;
  }
  return key;
}

/// Walks through every way in which one pixel can fall about the discontinuities that it sits on.
/// Evaluate the pixel, and repeat while next() is true. The object that is alive on a thread
/// answers choose(), because the shared equations have no parameter that could carry it.
class Choices {
 public:
  /// Past this many at one pixel, the answer is `either`, and the bounds span both sides.
  static constexpr int limit = 4;

  Choices() { current = this; }
  Choices(const Choices&) = delete;
  Choices& operator=(const Choices&) = delete;
  ~Choices() { current = nullptr; }

  static Side choose(std::uint64_t key) {
    return current == nullptr ? Side::either : current->answer(key);
  }

  bool next() {
    while (count_ > 0 && made_[count_ - 1].side == Side::above) --count_;
    if (count_ > 0) made_[count_ - 1].side = Side::above;
    return count_ > 0;
  }

 private:
  struct Made {
    std::uint64_t key;
    Side side;
  };

  Side answer(std::uint64_t key) {
    for (int i = 0; i < count_; ++i) {
      if (made_[i].key == key) return made_[i].side;
    }
    if (count_ == limit) return Side::either;
    made_[count_++] = {key, Side::below};
    return Side::below;
  }

  static inline thread_local Choices* current = nullptr;
  std::array<Made, limit> made_;
  int count_ = 0;
};

/// On which side of `edge` the value lies; equality counts as below. `subject` tells apart values
/// that have the same range and yet need not fall alike.
inline Side side_of(Interval x, double edge, std::uint64_t subject = 0) {
  if (x.high <= edge) return Side::below;
  if (x.low > edge) return Side::above;
  return Choices::choose(choice_key({x.low, x.high, edge}) ^ subject);
}

}  // namespace spotlit::bounds
