#pragma once

#include "cpu/kernel/passes.hpp"
#include "cpu/kernel/power.hpp"
#include "shading/equations.hpp"

// Lighting takes several short passes, because a CPU overlaps the rounds of a short loop but stalls
// on the chain of roots and quotients in a long one.
namespace spotlit::cpu {
namespace {

using Rgb = shading::Rgb<Number>;

template <class T>
shading::Rgb<T> tinted(const shading::Rgb<T>& c, const shading::Rgb<float>& tint) {
  return {c.r * T(tint.r), c.g * T(tint.g), c.b * T(tint.b)};
}

/// The passes of `blinn_phong` and `phong`.
class LightingPasses {
 public:
  LightingPasses(const Job& job, const Batch& batch, Scratch& scratch)
      : job_(job), material_(job.effect->material), batch_(batch), scratch_(scratch) {}

  void run() const {
    const bool flat = job_.surface->normals.texels == nullptr;
    const shading::Rgb<float> ambient = tinted(material_.ambient, job_.surface->tint);
    const auto ambient_at = [=](int) { return shading::spread<Number>(ambient); };
    if (flat && job_.light_count == 1 && !has_reach(job_.lights[0].parameters)) {
      find_flat_angles(job_.lights[0]);
      return add_with_reach(job_.lights[0], ambient_at);
    }
    find_points_and_views();
    if (!flat) find_normals();
    if (job_.light_count == 0) {
      return for_each_slot(batch_.pixel_count, [=, gain = scratch_.gain](int slot) {
        store_triple(gain, slot, ambient_at(slot));
      });
    }
    for (std::size_t i = 0; i < job_.light_count; ++i) {
      const JobLight& light = job_.lights[i];
      if (flat) {
        find_angles(light, [](const Scratch&, int) { return shading::Flat{}; });
      } else {
        find_angles(light,
                    [](const Scratch& s, int slot) { return load_triple<Vector>(s.normal, slot); });
      }
      if (i == 0) {
        add_with_reach(light, ambient_at);
      } else {
        add_with_reach(light,
                       [gain = scratch_.gain](int slot) { return load_triple<Rgb>(gain, slot); });
      }
    }
  }

 private:
  static Vector offset_at(const shading::LightParameters<float>& light, const Scratch& s,
                          int slot) {
    return light_offset(light, Number(load(s.x + slot)), Number(load(s.y + slot)));
  }

  static bool has_reach(const shading::LightParameters<float>& light) {
    return light.has_edge || light.has_falloff || light.has_cone;
  }

  template <class Normal, class FindView>
  static void store_angles(const Material& material, const JobLight& light, const Normal& normal,
                           const Ray& to_light, const FindView& view, Scratch& s, int slot) {
    store(s.diffuse + slot, shading::diffuse_term(normal, to_light).each);
    if (!light.highlights) return;
    const Angle angle = highlight_term(material, normal, to_light, view());
    store(s.along + slot, angle.along);
    store(s.across2 + slot, angle.across2);
  }

  void find_normals() const {
    for_each_slot(batch_.pixel_count, [tangents = job_.surface->tangents, &s = scratch_](int slot) {
      const Number shift(-127.5F);
      const Vector centred = load_triple<Vector>(s.normal, slot) + Vector{shift, shift, shift};
      const Vector normal = surface_normal(centred, tangents);
      store_triple(s.normal, slot, normal);
      store(s.facing + slot, dot(normal, load_triple<Vector>(s.view, slot)).each);
    });
  }

  void find_points_and_views() const {
    bool needs_view = false;
    for (std::size_t i = 0; i < job_.light_count; ++i) needs_view |= job_.lights[i].highlights;
    for_each_point(*job_.effect, batch_,
                   [=, eye = material_.eye, &s = scratch_](int slot, Number x, Number y) {
                     store(s.x + slot, x.each);
                     store(s.y + slot, y.each);
                     if (needs_view) store_triple(s.view, slot, view_direction(eye, x, y));
                   });
  }

  template <class NormalAt>
  void find_angles(const JobLight& light, const NormalAt& normal_at) const {
    const auto start = [=, &s = scratch_](int slot) {
      return direction_of(offset_at(light.parameters, s, slot));
    };
    for_each_slot(batch_.pixel_count, start,
                  [=, material = material_, &s = scratch_](int slot, const Ray& to_light) {
                    const auto view = [&] {
                      return View{load_triple<Vector>(s.view, slot), load(s.facing + slot)};
                    };
                    store_angles(material, light, normal_at(s, slot), to_light, view, s, slot);
                  });
  }

  /// A lone light shares its points and views with nothing, so they need not be stored.
  void find_flat_angles(const JobLight& light) const {
    for_each_point(
        *job_.effect, batch_,
        [=, material = material_, &s = scratch_](int slot, Number x, Number y) {
          const auto view = [&] { return View{view_direction(material.eye, x, y), Number(0)}; };
          store_angles(material, light, shading::Flat{},
                       direction_of(light_offset(light.parameters, x, y)), view, s, slot);
        });
  }

  template <class GainAt>
  void add_with_reach(const JobLight& light, const GainAt& gain_at) const {
    const shading::LightParameters<float>& parameters = light.parameters;
    if (!has_reach(parameters)) {
      return add(light, gain_at, [](const Scratch&, int) { return Number(1); });
    }
    find_reach(parameters);
    add(light, gain_at, [](const Scratch& s, int slot) { return Number(load(s.reach + slot)); });
  }

  void find_reach(const shading::LightParameters<float>& light) const {
    for_each_slot(batch_.pixel_count, [=, &s = scratch_](int slot) {
      store(s.reach + slot, light_reach(light, offset_at(light, s, slot)).each);
    });
  }

  template <class GainAt, class ReachAt>
  void add(JobLight light, const GainAt& gain_at, const ReachAt& reach_at) const {
    light.parameters.color = tinted(light.parameters.color, job_.surface->tint);
    const auto start = [=, exponent = material_.shininess, &s = scratch_](int slot) {
      if (!light.highlights) return Floats(0);
      return log_power({load(s.along + slot), load(s.across2 + slot)}, exponent);
    };
    for_each_slot(batch_.pixel_count, start,
                  [=, material = material_, &s = scratch_](int slot, Floats logarithm) {
                    shading::LightTerms<Number> terms{
                        {}, load(s.diffuse + slot), Number(0), reach_at(s, slot)};
                    if (light.highlights)
                      terms.highlight = finish_power(logarithm, material.shininess);
                    store_triple(
                        s.gain, slot,
                        add_light(gain_at(slot), light.parameters, terms, material.specular));
                  });
  }

  const Job& job_;
  const Material& material_;
  const Batch& batch_;
  Scratch& scratch_;
};

}  // namespace
}  // namespace spotlit::cpu
