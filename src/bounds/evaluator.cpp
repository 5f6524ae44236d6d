#include "bounds/evaluator.hpp"

#include "bounds/faults.hpp"

namespace spotlit::bounds {
namespace {

bool is_solid(Blend mode, const Source& source) {
  return mode == Blend::over && source.straight[3].low == 255;
}

}  // namespace

const Outcomes& Evaluator::at(int x, int y) {
  const auto& [scene, allowances, quirks] = model_.pipeline();
  if (quirks.frame_flip_x) x = scene.width - 1 - x;
  if (quirks.frame_flip_y) y = scene.height - 1 - y;
  if (quirks.frame_blur[0] == 0 && quirks.frame_blur[1] == 0) {
    evaluate_frame(x, y);
  } else {
    evaluate_blurred(x, y);
  }
  return outcomes_;
}

void Evaluator::evaluate_blurred(int x, int y) {
  const auto& [scene, allowances, quirks] = model_.pipeline();
  const auto [dx, dy] = quirks.frame_blur;
  Channels mean{};
  for (const int row : {y, std::clamp(y + dy, 0, scene.height - 1)}) {
    for (const int column : {x, std::clamp(x + dx, 0, scene.width - 1)}) {
      evaluate_frame(column, row);
      Channels any = outcomes_.ranges[0];
      for (const Channels& range : outcomes_.ranges) any = hull(any, range);
      for (int c = 0; c < 4; ++c) mean[c] = mean[c] + any[c] * 0.25;
    }
  }
  outcomes_.ranges = {mean};
}

void Evaluator::evaluate_frame(int x, int y) {
  if (!contains(tile_, x, y)) enter_tile(x, y);
  const Pipeline& pipeline = model_.pipeline();
  outcomes_.ranges.clear();
  outcomes_.drawn = outcomes_.blended = false;
  Choices choices;
  do {
    Channels& frame = outcomes_.ranges.emplace_back(paint(x, y));
    spoil_frame(pipeline.quirks, pipeline.allowances, frame);
  } while (choices.next());
}

void Evaluator::enter_tile(int x, int y) {
  constexpr int side = BoxIndex::tile_side;
  const int left = x / side * side;
  const int top = y / side * side;
  tile_ = {left, top, left + side, top + side};
  near_.clear();
  model_.pieces().each_near(x, y, [&](std::size_t piece) {
    const Box box = intersection(model_.box(piece), tile_);
    if (!box.empty()) near_.push_back({box, piece, nullptr});
  });
  std::ranges::reverse(near_);
}

const Layer& Evaluator::layer_of(Near& near) {
  if (near.layer != nullptr) return *near.layer;
  auto found = layers_.find(near.piece);
  if (found == layers_.end()) found = layers_.emplace(near.piece, model_.layer(near.piece)).first;
  near.layer = &found->second;
  return *near.layer;
}

/// Shades down to the first fragment that hides the rest, and returns how many there are.
std::size_t Evaluator::find_fragments(int x, int y) {
  std::size_t count = 0;
  for (Near& near : near_) {
    if (!contains(near.box, x, y)) continue;
    const Layer& layer = layer_of(near);
    const Side covered = layer.outline().side(x, y);
    if (covered == Side::below) continue;
    if (count == fragments_.size()) fragments_.emplace_back();
    Fragment& fragment = fragments_[count];
    const Side kept = layer.shade(x, y, fragment.source);
    if (kept == Side::below) continue;
    fragment.layer = &layer;
    fragment.certain = covered == Side::above && kept == Side::above;
    ++count;
    if (fragment.certain && is_solid(layer.blend(), fragment.source)) break;
  }
  return count;
}

Channels Evaluator::paint(int x, int y) {
  const int channels = model_.channels();
  Channels frame = model_.background();
  for (std::size_t i = find_fragments(x, y); i-- > 0;) {
    const auto& [source, layer, certain] = fragments_[i];
    if (source.straight[3].high > 0) {
      outcomes_.drawn = true;
      outcomes_.blended = !is_solid(layer->blend(), source);
    }
    const Channels before = frame;
    if (layer->unblended()) std::fill_n(frame.begin(), channels, Interval(0));
    blend(layer->blend(), source, model_.pipeline().allowances, channels, frame);
    if (!certain) frame = hull(before, frame);
  }
  return frame;
}

}  // namespace spotlit::bounds
