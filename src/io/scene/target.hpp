#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "io/scene/value.hpp"
#include "spotlit/scene.hpp"

namespace spotlit::io {

/// The numbers in a scene that an animation's `target` names.
struct Target {
  using Cell = std::variant<double*, int*>;
  /// The least thing around the numbers that can be checked by itself. Parts come before wholes.
  using Holder =
      std::variant<const Color*, const Mesh::Vertex*, const Light*, const Draw*, const Effect*>;

  std::vector<Cell> cells;
  std::function<void(const Value&)> read;  ///< Puts a key's value into the cells.
  Holder holder;
  std::shared_ptr<const Mesh>* mesh = nullptr;  ///< If they are in a draw's mesh.
};

/// May give a key its default and a draw a mesh of its own, so that there is something to point at.
Target find_target(const Value& name, Scene& scene);

}  // namespace spotlit::io
