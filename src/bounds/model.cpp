#include "bounds/model.hpp"

namespace spotlit::bounds {
namespace {

template <class Corners>
Corners shifted(Corners corners, Vec2 by) {
  for (Vertex& v : corners) v.position = {v.position.x + by.x, v.position.y + by.y};
  return corners;
}

}  // namespace

Model::Model(const Scene& scene, const Allowances& allowances, const Quirks& quirks,
             const std::vector<std::size_t>* draws)
    : pipeline_{scene, allowances, quirks}, sound_pipeline_{scene, allowances, {}} {
  if (draws == nullptr) {
    for (const Draw& draw : scene.draws) add(draw);
  } else {
    for (const std::size_t index : *draws) add(scene.draws[index]);
  }
  index_ = BoxIndex(boxes_, scene.width, scene.height);

  const Color& b = scene.background;
  const auto cleared = [&](double value) {
    return stored(Interval(value * b.a * 255), allowances.rounding);
  };
  background_ = {cleared(b.r), cleared(b.g), cleared(b.b), cleared(1)};
}

const Pipeline& Model::pipeline_of(const Draw& draw) const {
  const auto& faulty = pipeline_.quirks.effect;
  return !faulty || *faulty == draw.effect ? pipeline_ : sound_pipeline_;
}

void Model::add(const Draw& draw) {
  const Pipeline& pipeline = pipeline_of(draw);
  const Scene& scene = pipeline.scene;
  const EffectBounds* effect = nullptr;
  if (!draw.effect.empty()) {
    effect = &effects_
                  .try_emplace(draw.effect, scene.effects.find(draw.effect)->second, scene,
                               pipeline.allowances, pipeline.quirks)
                  .first->second;
  }
  std::size_t triangle = 0;
  const auto add_piece = [&](const auto& corners) {
    const Box box = rough_box(shifted(corners, pipeline.quirks.sprite_shift), scene);
    if (!box.empty()) {
      pieces_.push_back({&draw, effect, triangle});
      boxes_.push_back(box);
    }
    ++triangle;
  };
  if (draw.mesh) {
    for_each_triangle(scene, draw, add_piece);
  } else {
    add_piece(quad_of(scene, draw));
  }
}

Layer Model::layer(std::size_t piece) const {
  const auto& [draw, effect, triangle] = pieces_[piece];
  const Pipeline& pipeline = pipeline_of(*draw);
  const Vec2 shift = pipeline.quirks.sprite_shift;
  const Vec2 turn = unit_circle(draw->rotation);
  if (draw->mesh) {
    return {pipeline, *draw, effect, shifted(mesh_triangle(*draw, turn, triangle), shift)};
  }
  return {pipeline, *draw, effect, shifted(quad_of(pipeline.scene, *draw, turn), shift)};
}

}  // namespace spotlit::bounds
