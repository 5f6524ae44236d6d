#pragma once

#include <map>
#include <vector>

#include "bounds/box_index.hpp"
#include "bounds/layer.hpp"

namespace spotlit::bounds {

/// A scene made ready for Evaluator, which gives its acceptance bounds. It refers to the scene, and
/// any number of threads may use it.
class Model {
 public:
  /// Where `draws` is given, only the draws with those indices are painted.
  Model(const Scene& scene, const Allowances& allowances, const Quirks& quirks = {},
        const std::vector<std::size_t>* draws = nullptr);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  [[nodiscard]] const Pipeline& pipeline() const { return pipeline_; }
  /// Over an opaque background, alpha is not judged.
  [[nodiscard]] int channels() const { return pipeline_.scene.background.a == 1 ? 3 : 4; }
  /// The frame before any draw.
  [[nodiscard]] const Channels& background() const { return background_; }

  /// The sprites and the triangles of meshes, numbered in the order of painting.
  [[nodiscard]] const BoxIndex& pieces() const { return index_; }
  /// Holds the pixels that a piece may cover.
  [[nodiscard]] const Box& box(std::size_t piece) const { return boxes_[piece]; }
  [[nodiscard]] Layer layer(std::size_t piece) const;

 private:
  /// Enough to make a Layer, which is large and is made only where it shows.
  struct Piece {
    const Draw* draw;
    const EffectBounds* effect;  ///< Null for an unlit draw.
    std::size_t triangle;
  };

  void add(const Draw& draw);
  [[nodiscard]] const Pipeline& pipeline_of(const Draw& draw) const;

  Pipeline pipeline_;
  Pipeline sound_pipeline_;  ///< For draws that the quirks leave alone.
  std::map<std::string_view, EffectBounds> effects_;
  std::vector<Piece> pieces_;
  std::vector<Box> boxes_;
  BoxIndex index_;
  Channels background_;
};

}  // namespace spotlit::bounds
