#pragma once

#include "cpu/kernel/gain.hpp"
#include "cpu/kernel/output.hpp"
#include "cpu/kernel/sampler.hpp"
#include "cpu/kernel/tint.hpp"
#include "cpu/kernel/trim.hpp"

namespace spotlit::cpu {
namespace {

/// Takes one job through the stages, a batch at a time.
class Painter {
 public:
  Painter(const Job& job, Scratch& scratch)
      : job_(job),
        surface_(*job.surface),
        scratch_(scratch),
        texture_(surface_.texture, job.area, scratch.texture_cache, scratch),
        normals_(surface_.normals, job.area, scratch.normal_cache, scratch) {}

  void paint(const Target& target) {
    const bool streams = surface_.opaque && surface_.texture.alpha == AlphaMode::ignored &&
                         texture_.by_rows() && !surface_.tint_varies;
    if (streams) return stream(target);
    for_each_batch(batch_pixels, [&](Batch& batch) {
      read_texture(batch, !surface_.opaque);
      if (gain_varies(job_) && !surface_.opaque && surface_.trims) {
        trim_clear_ends(batch, scratch_.texel[3]);
      }
      light(batch, [&](const auto& gain_at) { write(target, batch, gain_at); });
    });
  }

  void shade_ahead(Backlog& backlog) {
    for_each_batch(batch_pixels, [&](Batch& batch) {
      read_texture(batch, true);
      trim_hidden_ends(batch, scratch_.texel[3], job_.area, backlog);
      light(batch, [&](const auto& gain_at) { put_off(backlog, batch, gain_at); });
    });
  }

 private:
  template <class Visit>
  void for_each_batch(int capacity, const Visit& visit) const {
    Batch batch;
    for (int y = job_.area.top; y < job_.area.bottom;) {
      int spans = 0;
      int pixels = 0;
      for (; y < job_.area.bottom; ++y) {
        const Row row = job_.rows[y - job_.area.top];
        const int count = row.right > row.left ? row.right - row.left : 0;
        if (pixels + count > capacity) break;

        batch.spans[spans] = {row.left, y, count, pixels, pixels};
        spans += count > 0 ? 1 : 0;
        pixels += count;
      }
      batch.span_count = spans;
      batch.pixel_count = pixels;
      if (pixels > 0) visit(batch);
    }
  }

  /// Takes opaque texels from the sampler to the output without a stop in the planes.
  void stream(const Target& target) {
    if (gain_varies(job_)) {
      return for_each_batch(batch_pixels, [&](const Batch& batch) {
        light(batch, [&](const auto& gain_at) { write_rows<true>(target, batch, gain_at); });
      });
    }
    for_each_batch(tile_width * tile_height, [&](const Batch& batch) {
      const shading::Rgb<float> gain = constant_gain(job_);
      // Without alpha in its filter, a texel is at most 255.
      const bool dims = gain.r <= 1 && gain.g <= 1 && gain.b <= 1;
      dims ? write_rows<false>(target, batch, ConstantGain{gain})
           : write_rows<true>(target, batch, ConstantGain{gain});
    });
  }

  void read_texture(const Batch& batch, bool needs_alpha) {
    auto* planes = scratch_.texel;
    if (surface_.texture.alpha == AlphaMode::premultiplied) {
      texture_.read<AlphaMode::premultiplied>(batch, planes);
    } else if (surface_.texture.alpha == AlphaMode::straight) {
      texture_.read<AlphaMode::straight>(batch, planes);
    } else {
      texture_.read<AlphaMode::ignored>(batch, planes);
      for (int i = 0; needs_alpha && i < batch.pixel_count; i += lanes) {
        store(planes[3] + i, Floats(1));
      }
    }
    for (int channel = 0; surface_.tint_varies && channel < (needs_alpha ? 4 : 3); ++channel) {
      apply_varying_tint(surface_.varying_tint[channel], batch, planes[channel], scratch_.x);
    }
    if (needs_alpha) finish_alpha(surface_, batch.pixel_count, planes[3]);
  }

  /// Calls use(gain_at), where gain_at(slot) gives k times the tint.
  template <class Use>
  void light(const Batch& batch, const Use& use) {
    if (batch.pixel_count == 0) return;
    if (!gain_varies(job_)) return use(ConstantGain{constant_gain(job_)});
    if (job_.gain == Gain::lights && surface_.normals.texels != nullptr) {
      normals_.read<AlphaMode::ignored>(batch, scratch_.normal);
    }
    find_gain(job_, batch, scratch_);
    use(VaryingGain{scratch_.gain});
  }

  /// Gives the lit colours of a span, by their place in it.
  template <bool Saturates, class Texels, class GainAt>
  static auto shaded(const Span& span, const Texels& texels, const GainAt& gain_at) {
    return [=](int i) {
      const Rgba t = texels(i);
      const Rgb k = gain_at(span.slot + i);
      const Rgba lit{t.r * k.r.each, t.g * k.g.each, t.b * k.b.each, t.a};
      if constexpr (Saturates) return saturate(lit);
      return lit;
    };
  }

  template <class GainAt>
  static auto shaded_planes(const Span& span, const Scratch& scratch, const GainAt& gain_at) {
    const auto texels = [=, planes = scratch.texel](int i) {
      return load_planes(planes, span.texel_slot + i, AlphaMode::straight);
    };
    return shaded<true>(span, texels, gain_at);
  }

  // These three copy what their loops read, because any store could otherwise be changing it.

  template <bool Saturates, class GainAt>
  [[gnu::flatten, gnu::noinline]] void write_rows(const Target target, const Batch& batch,
                                                  const GainAt gain_at) {
    Scratch& scratch = scratch_;
    texture_.read_rows<AlphaMode::ignored>(batch, [&](const Span& span, const auto& texels) {
      write_opaque(target, span, scratch, shaded<Saturates>(span, texels, gain_at));
    });
  }

  template <class GainAt>
  [[gnu::flatten, gnu::noinline]] void write(const Target target, const Batch& batch,
                                             const GainAt gain_at) const {
    Scratch& scratch = scratch_;
    const bool opaque = surface_.opaque;
    const Blend blend = surface_.blend;
    for (int s = 0, count = batch.span_count; s < count; ++s) {
      const Span span = batch.spans[s];
      const auto colors = shaded_planes(span, scratch, gain_at);
      opaque ? write_opaque(target, span, scratch, colors)
             : write_blended(blend, target, span, scratch, colors);
    }
  }

  template <class GainAt>
  [[gnu::flatten, gnu::noinline]] void put_off(Backlog& backlog, const Batch& batch,
                                               const GainAt gain_at) const {
    const Scratch& scratch = scratch_;
    const Blend blend = surface_.blend;
    const int start = backlog.pixel_count;
    Backlog::Run* run = backlog.runs + backlog.run_count;
    for (int s = 0, count = batch.span_count; s < count; ++s) {
      const Span span = batch.spans[s];
      const auto colors = shaded_planes(span, scratch, gain_at);
      for (int i = 0; i < span.count; i += lanes) {
        store_planes(backlog.colors, start + span.slot + i, colors(i), AlphaMode::straight);
      }
      *run++ = {{span.x, span.y, span.count, 0, start + span.slot}, blend};
    }
    backlog.pixel_count += batch.pixel_count;
    backlog.run_count += batch.span_count;
  }

  const Job& job_;
  const Surface& surface_;
  Scratch& scratch_;
  Sampler texture_;
  Sampler normals_;
};

}  // namespace
}  // namespace spotlit::cpu
