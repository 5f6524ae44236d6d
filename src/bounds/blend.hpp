#pragma once

#include "bounds/allowances.hpp"
#include "bounds/interval.hpp"
#include "spotlit/scene.hpp"

namespace spotlit::bounds {

/// What a fragment gives to the blend. Each form of its colour is the tighter for some textures.
struct Source {
  Channels straight;  ///< s, and a.
  Channels weighted;  ///< s a, and a.
  bool agree = true;  ///< False where a quirk leaves only `weighted` meaningful.
};

struct ByteRange {
  int low;
  int high;
};

/// The bytes within `error` steps of a value. There is always one.
inline ByteRange bytes_near(Interval value, double error) {
  const Interval reach = clamp(widen(value, std::max(error, 0.5)), 0, 255);
  return {round_up(reach.low), round_down(reach.high)};
}

/// What a frame may hold once it is given a value: those bytes or, in floats, the value itself.
Interval stored(Interval value, double error);

/// Blends the first `channels` channels into a premultiplied pixel of the frame.
void blend(Blend mode, const Source& source, const Allowances& allowances, int channels,
           Channels& frame);

}  // namespace spotlit::bounds
