#include "cpu/tile_cut.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace spotlit::cpu {
namespace {

/// A cache line of the frame, and the widest vector.
constexpr int cell_width = 16;
constexpr int cells_across = tile_width / cell_width;

/// For each column of cells, a bit for each row with something to blend.
using BlendedRows = std::array<std::uint32_t, cells_across>;
static_assert(tile_height <= 32);

BlendedRows find_blended(const Box& tile, std::span<const Primitive* const> primitives) {
  BlendedRows blended{};
  for (const Primitive* primitive : primitives) {
    if (primitive->opaque) continue;
    const Box area = intersection(primitive->bounds, tile);
    const std::uint32_t rows = ~0U >> (32 - area.height()) << (area.top - tile.top);
    for (int cell = (area.left - tile.left) / cell_width;
         cell * cell_width < area.right - tile.left; ++cell) {
      blended[cell] |= rows;
    }
  }
  return blended;
}

}  // namespace

void TileCut::cut(const Box& tile, std::span<const Primitive* const> primitives) {
  // More than this many leave too little of the tile bare.
  constexpr std::size_t most_primitives = 16;
  blended.clear();
  bare.clear();
  if (primitives.size() > most_primitives) return blended.push_back(tile);

  const BlendedRows columns = find_blended(tile, primitives);
  for (int cell = 0, left = tile.left; left < tile.right;) {
    const bool blends = columns[cell] != 0;
    std::uint32_t rows = 0;
    while (cell < cells_across && (columns[cell] != 0) == blends) rows |= columns[cell++];
    const int right = std::min(tile.left + cell * cell_width, tile.right);
    const int top = blends ? tile.top + std::countr_zero(rows) : tile.bottom;
    const int bottom = blends ? tile.top + 32 - std::countl_zero(rows) : tile.bottom;
    if (top > tile.top) bare.push_back({left, tile.top, right, top});
    if (blends) blended.push_back({left, top, right, bottom});
    if (bottom < tile.bottom) bare.push_back({left, bottom, right, tile.bottom});
    left = right;
  }
}

}  // namespace spotlit::cpu
