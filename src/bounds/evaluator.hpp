#pragma once

#include <unordered_map>
#include <vector>

#include "bounds/model.hpp"

namespace spotlit::bounds {

/// What a correct GPU may leave in one pixel of the frame.
struct Outcomes {
  /// Premultiplied. There are several where the pixel may fall either side of a discontinuity.
  std::vector<Channels> ranges;
  bool drawn = false;    ///< Some draw may have changed it.
  bool blended = false;  ///< What lies under the last such draw may show.
};

/// Paints a model's pixels on intervals, for one thread. It is quickest where the pixels of a tile
/// of BoxIndex come together.
class Evaluator {
 public:
  explicit Evaluator(const Model& model) : model_(model) {}

  [[nodiscard]] const Model& model() const { return model_; }

  /// For a pixel of the picture. The result lasts until the next call.
  const Outcomes& at(int x, int y);

 private:
  /// A piece that may show in the tile.
  struct Near {
    Box box;
    std::size_t piece;
    const Layer* layer;  ///< Null until a pixel needs it.
  };

  struct Fragment {
    Source source;
    const Layer* layer;
    bool certain;  ///< False where it may as well be absent.
  };

  void evaluate_frame(int x, int y);
  void evaluate_blurred(int x, int y);
  void enter_tile(int x, int y);
  const Layer& layer_of(Near& near);
  std::size_t find_fragments(int x, int y);
  Channels paint(int x, int y);

  const Model& model_;
  Box tile_;
  std::vector<Near> near_;  ///< From the top down.
  std::unordered_map<std::size_t, Layer> layers_;
  std::vector<Fragment> fragments_;  ///< Of the pixel, likewise.
  Outcomes outcomes_;
};

}  // namespace spotlit::bounds
