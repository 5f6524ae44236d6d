#pragma once

#include "cpu/kernel/lighting.hpp"

// The gain k times the draw's tint: one colour for a whole job, or the gain planes of a batch.
namespace spotlit::cpu {
namespace {

inline bool gain_varies(const Job& job) {
  return job.gain == Gain::spotlight || job.gain == Gain::lights;
}

[[gnu::flatten]] inline shading::Rgb<float> constant_gain(const Job& job) {
  if (job.gain == Gain::unlit) return job.surface->tint;
  if (job.gain == Gain::ambient) return tinted(job.effect->material.ambient, job.surface->tint);
  const Number distance(job.gain == Gain::inside_spot ? 0 : 3e38F);
  const Rgb gain = tinted(spotlight_gain(job.effect->spotlight, distance), job.surface->tint);
  return {gain.r.each.get(0), gain.g.each.get(0), gain.b.each.get(0)};
}

struct ConstantGain {
  shading::Rgb<float> gain;

  Rgb operator()(int /*slot*/) const { return shading::spread<Number>(gain); }
};

struct VaryingGain {
  const Scratch::Plane* planes;

  Rgb operator()(int slot) const { return load_triple<Rgb>(planes, slot); }
};

inline void find_gain(const Job& job, const Batch& batch, Scratch& scratch) {
  if (job.gain == Gain::lights) {
    LightingPasses(job, batch, scratch).run();
  } else {
    for_each_point(*job.effect, batch,
                   [spot = job.effect->spotlight, tint = job.surface->tint, gain = scratch.gain](
                       int slot, Number x, Number y) {
                     const Rgb k = spotlight_gain(spot, spotlight_distance(spot, x, y));
                     store_triple(gain, slot, tinted(k, tint));
                   });
  }
  if (job.refiner != nullptr) refine(job, batch, scratch);
}

}  // namespace
}  // namespace spotlit::cpu
