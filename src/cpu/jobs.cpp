#include "cpu/jobs.hpp"

#include "cpu/surface.hpp"

namespace spotlit::cpu {
namespace {

/// Where to cut an area, so that lights are culled closely and a spotlight's ring is kept narrow.
int end_of_part(const EffectPlan& effect, const Box& area) {
  constexpr int column = 64;
  const auto next = [&](int left) {
    return area.right - left < column * 3 / 2 ? area.right : left + column;
  };
  if (effect.uses_normals()) return effect.has_local_lights() ? next(area.left) : area.right;
  const auto gain_between = [&](int left, int right) {
    return effect.spotlight_gain_over(
        Patch({left, area.top, right, area.bottom}, effect.to_space()));
  };
  int end = next(area.left);
  if (end == area.right || gain_between(area.left, area.right) != Gain::spotlight) {
    return area.right;
  }
  const Gain first = gain_between(area.left, end);
  while (end < area.right && gain_between(end, next(end)) == first) end = next(end);
  return end;
}

}  // namespace

void JobMaker::start_strip(const Scene& scene, bool shortcuts) {
  scene_ = &scene;
  shortcuts_ = shortcuts;
  shaped_ = nullptr;
  surfaced_ = nullptr;
}

const Shape& JobMaker::shape_of(const Primitive& primitive) {
  if (shaped_ != &primitive) shape_.emplace(*scene_, primitive);
  shaped_ = &primitive;
  return *shape_;
}

Box JobMaker::first_part(const EffectPlan* effect, Box area, int widest) {
  area.right = std::min(area.right, area.left + widest);
  if (effect != nullptr) area.right = end_of_part(*effect, area);
  return area;
}

Job JobMaker::job_for(const Primitive& primitive, const Box& part, const Row* rows) {
  if (surfaced_ != &primitive) {
    surface_ = surface_of(*scene_, primitive, shape_of(primitive).triangle(), shortcuts_);
    surfaced_ = &primitive;
  }
  Job job{&surface_, part, rows, Gain::unlit, nullptr, nullptr, 0, nullptr};
  if (primitive.effect != nullptr) choose_gain(*primitive.effect, job);
  return job;
}

void JobMaker::choose_gain(const EffectPlan& effect, Job& job) {
  const Patch patch(job.area, effect.to_space());
  job.effect = &effect.parameters();
  job.refiner = refiner_.prepare(effect, patch) ? &refiner_ : nullptr;
  const bool may_be_constant = shortcuts_ && job.refiner == nullptr;
  if (!effect.uses_normals()) {
    job.gain = may_be_constant ? effect.spotlight_gain_over(patch) : Gain::spotlight;
    return;
  }
  // On a smaller area, bounding a highlight costs about as much as computing it.
  const bool cull_highlights = surface_.normals.texels == nullptr && pixels_in(job.area) >= 512;
  const auto lights =
      shortcuts_ ? culler_.lights_over(effect, patch, cull_highlights) : std::span(effect.lights());
  job.lights = lights.data();
  job.light_count = lights.size();
  job.gain = may_be_constant && lights.empty() ? Gain::ambient : Gain::lights;
}

}  // namespace spotlit::cpu
