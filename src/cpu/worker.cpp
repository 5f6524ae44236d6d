#include "cpu/worker.hpp"

#include <algorithm>

namespace spotlit::cpu {
namespace {

/// With fewer layers of cut-outs, too little is hidden to pay for the backlog.
constexpr double crowded_depth = 1.5;
/// The bounding boxes of a mesh may lie this deep even though its triangles do not overlap.
constexpr double mesh_depth = 5;
/// Tracking what a primitive of fewer pixels hides costs more than it saves.
constexpr int smallest_occluder = 100;

/// A tile's draws lie scattered through the scene.
void prefetch(const Draw& draw) {
  for (std::size_t offset = 0; offset < sizeof draw + 63; offset += 64) {
    __builtin_prefetch(reinterpret_cast<const char*>(&draw) + std::min(offset, sizeof draw - 1));
  }
}

/// How many times over a piece is covered, going by bounding boxes.
struct Depth {
  double all = 0;
  double cutouts = 0;
};

Depth depth_over(const Box& piece, std::span<const Primitive* const> primitives) {
  Depth depth;
  const double per_pixel = 1.0 / pixels_in(piece);
  for (const Primitive* primitive : primitives) {
    const Box area = intersection(primitive->bounds, piece);
    const double share = std::max(area.width(), 0) * std::max(area.height(), 0) * per_pixel;
    depth.all += share;
    depth.cutouts += primitive->cutout ? share : 0;
  }
  return depth;
}

bool has_room(const Backlog& backlog, const Box& area) {
  // A row may be cut once for each job, and again in a folded quad.
  constexpr int most_runs = tile_height * 2 * (tile_width / Backlog::widest_job);
  return backlog.pixel_count + 2 * pixels_in(area) <= Backlog::most_pixels &&
         backlog.run_count + most_runs <= Backlog::most_runs;
}

}  // namespace

void Worker::draw_strip(const FrameContext& context, const Box& strip) {
  context_ = &context;
  const Color& background = context.scene.background;
  const double scale = 255 * background.a;
  target_.frame = context.frame.pixels;
  target_.stride = context.frame.stride;
  target_.background =
      to_floats({background.r * scale, background.g * scale, background.b * scale});
  target_.background_alpha = static_cast<float>(background.a);
  jobs_.start_strip(context.scene, context.shortcuts);
  context.plan.collect(strip, in_strip_);
  for (int left = strip.left; left < strip.right; left += tile_width) {
    draw_tile({left, strip.top, std::min(left + tile_width, strip.right), strip.bottom});
  }
}

void Worker::draw_tile(const Box& tile) {
  // Without a branch, since no CPU can predict which primitives reach the tile.
  in_tile_.resize(in_strip_.size());
  std::size_t count = 0;
  for (const Primitive* primitive : in_strip_) {
    in_tile_[count] = primitive;
    count += intersection(primitive->bounds, tile).width() > 0 ? 1 : 0;
  }
  in_tile_.resize(count);
  jobs_.start_tile(tile);
  if (!context_->shortcuts) return draw_piece(tile);
  pieces_.cut(tile, in_tile_);
  if (std::ranges::any_of(in_tile_, &Primitive::opaque)) {
    for (const Box& piece : pieces_.bare) draw_piece(piece);
  } else if (!pieces_.bare.empty()) {
    // One fill of long rows is quicker than several of short ones.
    target_.tile = tile;
    target_.direct = true;
    context_->kernel.clear(target_, scratch_);
  }
  for (const Box& piece : pieces_.blended) draw_piece(piece);
}

void Worker::draw_piece(const Box& piece) {
  const Kernel& kernel = context_->kernel;
  target_.tile = piece;
  backlog_->run_count = 0;
  backlog_->pixel_count = 0;
  occlusion_.start(piece);
  const Depth depth = in_tile_.size() > 2 ? depth_over(piece, in_tile_) : Depth{};
  const bool crowded = depth.cutouts > crowded_depth;
  const bool overlapping = depth.all > mesh_depth ||
                           (!in_tile_.empty() && in_tile_.front()->draw != in_tile_.back()->draw);
  const bool covered =
      find_visible(piece, crowded ? shade_ahead(piece) : in_tile_.size(), overlapping);
  target_.direct =
      context_->shortcuts && backlog_->run_count == 0 &&
      std::ranges::all_of(visible_, [](const Visible& each) { return each.primitive->opaque; });
  if (!covered) kernel.clear(target_, scratch_);
  for (std::size_t i = visible_.size(); i-- > 0;) {
    if (i > 0) prefetch(*visible_[i - 1].primitive->draw);
    paint(*visible_[i].primitive, visible_[i].area);
  }
  if (target_.direct) return;
  kernel.blend_backlog(*backlog_, target_, scratch_);
  kernel.resolve(target_, scratch_);
}

std::size_t Worker::shade_ahead(const Box& piece) {
  int pixels_when_last_hid = 0;
  std::size_t count = in_tile_.size();
  for (; count > 0 && !occlusion_.full(); --count) {
    const Primitive& primitive = *in_tile_[count - 1];
    const Box area = occlusion_.open_part(intersection(primitive.bounds, piece));
    if (area.empty()) continue;
    // Smoke and glass have no opaque texels.
    const bool fruitless = backlog_->pixel_count - pixels_when_last_hid > pixels_in(piece) / 2;
    if (fruitless || !has_room(*backlog_, area)) break;
    if (count > 1) prefetch(*in_tile_[count - 2]->draw);
    if (shade_ahead(primitive, area)) pixels_when_last_hid = backlog_->pixel_count;
  }
  return count;
}

bool Worker::shade_ahead(const Primitive& primitive, const Box& area) {
  bool hid = false;
  jobs_.for_each_part(primitive, area, Backlog::widest_job, [&](const Box& part, Row* rows) {
    backlog_->left = part.left;
    const Box shown = occlusion_.trim(part, rows, backlog_->mask);
    if (shown.empty()) return;
    context_->kernel.shade_ahead(jobs_.job_for(primitive, shown, rows), *backlog_, scratch_);
    if (primitive.draw->blend == Blend::over) hid |= occlusion_.hide(part, backlog_->mask);
  });
  return hid;
}

bool Worker::find_visible(const Box& piece, std::size_t count, bool overlapping) {
  visible_.clear();
  for (; count > 0 && !occlusion_.full(); --count) {
    const Primitive& primitive = *in_tile_[count - 1];
    const Box whole = intersection(primitive.bounds, piece);
    const Box area = occlusion_.open_part(whole);
    if (area.empty()) continue;
    visible_.push_back({&primitive, area});
    if (!primitive.opaque) continue;
    if (primitive.upright && pixels_in(whole) == pixels_in(piece)) return true;
    if (overlapping && pixels_in(primitive.bounds) >= smallest_occluder) {
      hide_behind(primitive, area);
    }
  }
  return occlusion_.full();
}

void Worker::hide_behind(const Primitive& primitive, const Box& area) {
  std::array<Row, tile_height> rows;
  (primitive.upright ? Outline() : jobs_.shape_of(primitive).outline()).cover(area, rows.data());
  occlusion_.hide(area, rows.data());
}

void Worker::paint(const Primitive& primitive, const Box& area) {
  jobs_.for_each_part(primitive, area, tile_width, [&](const Box& part, const Row* rows) {
    context_->kernel.paint(jobs_.job_for(primitive, part, rows), target_, scratch_);
  });
}

}  // namespace spotlit::cpu
