#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace spotlit::bench {

/// Gives the same numbers for a seed with every standard library, unlike std's distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double real(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }

  /// Both ends included.
  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1U)); }

  bool chance(double probability) { return real(0, 1) < probability; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace spotlit::bench
