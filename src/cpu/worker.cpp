#include "cpu/worker.hpp"

#include <algorithm>
#include <utility>

namespace spotlit::cpu {
namespace {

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
  const bool covered = find_visible(piece);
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

bool Worker::find_visible(const Box& piece) {
  // Tracking what a smaller primitive hides costs more than it saves.
  constexpr int smallest_occluder = 100;
  // With less overlap, too little is hidden to pay for the backlog.
  constexpr double crowded_depth = 1.5;
  visible_.clear();
  if (in_tile_.empty()) return false;
  const Depth depth = in_tile_.size() > 2 ? depth_over(piece, in_tile_) : Depth{};
  // The triangles of one mesh seldom overlap, though their bounding boxes do.
  const bool overlaps = in_tile_.front()->draw != in_tile_.back()->draw || depth.all > 5;
  const bool crowded = depth.cutouts > crowded_depth;
  bool tracking = crowded;
  if (tracking) occlusion_.start(piece);
  for (std::size_t i = in_tile_.size(); i-- > 0;) {
    const Primitive& primitive = *in_tile_[i];
    const Box whole = intersection(primitive.bounds, piece);
    if (whole.empty()) continue;
    const Box area = tracking ? occlusion_.open_part(whole) : whole;
    if (area.empty()) continue;
    if (crowded && visible_.empty() && has_room(*backlog_, area)) {
      if (i > 0) prefetch(*in_tile_[i - 1]->draw);
      shade_ahead(primitive, area);
    } else {
      visible_.push_back({&primitive, area});
      if (!primitive.opaque || pixels_in(primitive.bounds) < smallest_occluder) continue;
      if (pixels_in(whole) == pixels_in(piece) && jobs_.shape_of(primitive).outline().upright()) {
        return true;
      }
      if (!overlaps) continue;
      if (!std::exchange(tracking, true)) occlusion_.start(piece);
      std::array<Row, tile_height> rows;
      jobs_.shape_of(primitive).outline().cover(area, rows.data());
      occlusion_.hide(area, rows.data());
    }
    if (occlusion_.full()) return true;
  }
  return false;
}

void Worker::shade_ahead(const Primitive& primitive, const Box& area) {
  jobs_.for_each_part(primitive, area, Backlog::widest_job, [&](const Box& part, Row* rows) {
    backlog_->left = part.left;
    const Box shown = occlusion_.trim(part, rows, backlog_->mask);
    if (shown.empty()) return;
    context_->kernel.shade_ahead(jobs_.job_for(primitive, shown, rows), *backlog_, scratch_);
    if (primitive.draw->blend == Blend::over) occlusion_.hide(part, backlog_->mask);
  });
}

void Worker::paint(const Primitive& primitive, const Box& area) {
  jobs_.for_each_part(primitive, area, tile_width, [&](const Box& part, const Row* rows) {
    context_->kernel.paint(jobs_.job_for(primitive, part, rows), target_, scratch_);
  });
}

}  // namespace spotlit::cpu
