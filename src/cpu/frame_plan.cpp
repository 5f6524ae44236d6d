#include "cpu/frame_plan.hpp"

#include <algorithm>
#include <string_view>

#include "scene/parallel.hpp"

namespace spotlit::cpu {
namespace {

/// Whether it hides what lies under its opaque texels.
bool hides(const Draw& draw, const EffectPlan* effect) {
  return draw.blend == Blend::over && (effect == nullptr || effect->alpha() == 1) &&
         draw.color.a == 1 &&
         (!draw.mesh ||
          std::ranges::all_of(draw.mesh->colors, [](const Color& c) { return c.a == 1; }));
}

bool ignores_alpha(const Draw& draw, const EffectPlan* effect) {
  return draw.blend == Blend::over && effect != nullptr && effect->alpha() == 1 &&
         effect->drops_alpha() && draw.alpha_test == 0;
}

}  // namespace

void FramePlan::build(const Scene& scene, bool shortcuts, int threads) {
  list_primitives(scene, shortcuts);
  find_bounds(scene, threads);
  bin(scene);
}

void FramePlan::list_primitives(const Scene& scene, bool shortcuts) {
  // `over` averages the errors of what it blends. The other modes sum them.
  const auto sums = [](const Draw& draw) { return draw.blend != Blend::over; };
  const auto layers = static_cast<double>(1 + std::ranges::count_if(scene.draws, sums));
  effects_.clear();
  effects_.reserve(scene.effects.size());
  std::map<std::string_view, const EffectPlan*> planned{{"", nullptr}};
  auto current = planned.begin();
  primitives_.clear();
  for (const Draw& draw : scene.draws) {
    if (draw.effect != current->first) {
      current = planned.try_emplace(draw.effect, nullptr).first;
      if (current->second == nullptr && !draw.effect.empty()) {
        current->second =
            &effects_.emplace_back(scene.effects.find(draw.effect)->second, scene, layers);
      }
    }
    const bool solid = shortcuts && hides(draw, current->second);
    const bool opaque =
        (solid && draw.texture.opaque()) || (shortcuts && ignores_alpha(draw, current->second));
    const std::size_t count = draw.mesh ? draw.mesh->triangles.size() : 1;
    for (std::uint32_t i = 0; i < count; ++i) {
      primitives_.push_back({{}, {}, &draw, current->second, i, false, opaque, solid && !opaque});
    }
  }
}

void FramePlan::find_bounds(const Scene& scene, int threads) {
  constexpr std::size_t chunk = 1024;
  parallel_for((primitives_.size() + chunk - 1) / chunk, threads, [&](std::size_t index, int) {
    const auto rest = std::span(primitives_).subspan(index * chunk);
    for (Primitive& primitive : rest.first(std::min(chunk, rest.size()))) {
      const Draw& draw = *primitive.draw;
      primitive.turn = unit_circle(draw.rotation);
      primitive.upright = !draw.mesh && primitive.turn.x * primitive.turn.y == 0;
      primitive.bounds =
          draw.mesh ? pixel_bounds(mesh_triangle(draw, primitive.turn, primitive.triangle), scene)
                    : pixel_bounds(quad_of(scene, draw, primitive.turn), scene);
    }
  });
}

void FramePlan::bin(const Scene& scene) {
  constexpr int most_bands = 8;
  constexpr double set_up_work = 500;
  bands_.resize((scene.height + tile_height - 1) / tile_height);
  for (auto& band : bands_) band.clear();
  tall_.clear();
  work_ = static_cast<double>(scene.width) * scene.height;
  for (std::uint32_t i = 0; i < primitives_.size(); ++i) {
    const Primitive& primitive = primitives_[i];
    const Box& box = primitive.bounds;
    if (box.empty()) continue;
    const double lights = primitive.effect != nullptr ? primitive.effect->light_count() : 0;
    work_ += set_up_work + pixels_in(box) * (1 + 2 * lights);
    const int first = box.top / tile_height;
    const int last = (box.bottom - 1) / tile_height;
    if (last - first >= most_bands) {
      tall_.push_back(i);
    } else {
      for (int band = first; band <= last; ++band) bands_[band].push_back(i);
    }
  }
}

void FramePlan::collect(const Box& strip, std::vector<const Primitive*>& found) const {
  const auto add_reaching = [&](const std::vector<std::uint32_t>& indices) {
    for (const std::uint32_t i : indices) {
      if (!intersection(primitives_[i].bounds, strip).empty()) found.push_back(&primitives_[i]);
    }
  };
  found.clear();
  add_reaching(tall_);
  const auto tall_count = std::ssize(found);
  add_reaching(bands_[strip.top / tile_height]);
  std::inplace_merge(found.begin(), found.begin() + tall_count, found.end());
}

}  // namespace spotlit::cpu
