// Compiled once for each instruction set, with SPOTLIT_KERNEL naming the table to export.

#include "cpu/kernel/output.hpp"
#include "cpu/kernel/painter.hpp"

namespace spotlit::cpu {
namespace {

void paint(const Job& job, const Target& target, Scratch& scratch) {
  Painter(job, scratch).paint(target);
}

void shade_ahead(const Job& job, Backlog& backlog, Scratch& scratch) {
  Painter(job, scratch).shade_ahead(backlog);
}

[[gnu::flatten]] void blend_backlog(const Backlog& backlog, const Target& given, Scratch& scratch) {
  const Target target = given;
  for (int r = backlog.run_count; r-- > 0;) {
    const Span span = backlog.runs[r].span;
    write_blended(backlog.runs[r].blend, target, span, scratch, [&](int i) {
      return load_planes(backlog.colors, span.slot + i, AlphaMode::straight);
    });
  }
}

/// Rounds premultiplied(row, i) into the frame over the whole tile.
template <class Colors>
[[gnu::flatten]] void write_tile(const Target target, const Colors& premultiplied) {
  const Box& tile = target.tile;
  for (int y = tile.top; y < tile.bottom; ++y) {
    write_frame(target, tile.left, y, tile.right - tile.left, [&](int i) {
      const Rgba c = premultiplied(y - tile.top, i);
      return target.background_alpha < 1 ? pack_premultiplied(c) : pack_opaque(c);
    });
  }
}

void clear(const Target& target, Scratch& scratch) {
  const Rgba color{target.background.r, target.background.g, target.background.b,
                   target.background_alpha};
  if (target.direct) return write_tile(target, [=](int, int) { return color; });
  const Box tile = target.tile;
  const AlphaMode stored = target.background_alpha < 1 ? AlphaMode::straight : AlphaMode::ignored;
  for (int row = 0; row < tile.bottom - tile.top; ++row) {
    for (int i = 0; i < tile.right - tile.left; i += lanes) {
      store_planes(scratch.tile[row], i, color, stored);
    }
  }
}

void resolve(const Target& target, const Scratch& scratch) {
  write_tile(target, [&](int row, int i) {
    return load_planes(scratch.tile[row], i, AlphaMode::straight);
  });
}

}  // namespace

const Kernel SPOTLIT_KERNEL{clear, paint, shade_ahead, blend_backlog, resolve};

}  // namespace spotlit::cpu
