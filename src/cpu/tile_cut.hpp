#pragma once

#include <span>
#include <vector>

#include "cpu/frame_plan.hpp"

namespace spotlit::cpu {

/// A tile cut into pieces, so that only those with something to blend go through float planes.
struct TileCut {
  void cut(const Box& tile, std::span<const Primitive* const> primitives);

  std::vector<Box> blended;
  std::vector<Box> bare;
};

}  // namespace spotlit::cpu
