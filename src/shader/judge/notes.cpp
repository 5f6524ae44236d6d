#include "shader/judge/notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shader/bind/parameters.hpp"

namespace spotlit::shader {
namespace {

void describe_constants(Case& judged, const Shader& shader, const Binding& binding,
                        const Scene& expected) {
  const Effect effect = with_frame_defaults(expected.effects.at(bound_name(binding)),
                                            expected.width, expected.height);
  const std::vector<Carrier> carriers = carriers_of(shader, effect);
  std::string constants;
  const auto add = [&](const std::string& text) {
    constants += (constants.empty() ? "" : ", ") + text;
  };
  for (const std::string_view key : keys_of(effect)) {
    if (!is_relevant(binding, carriers, effect, key) || carrier_of(carriers, key) != nullptr)
      continue;
    add(fmt::format("{} {}", key, format_value(effect, key)));
  }
  const auto* lighting = std::get_if<Lighting>(&effect);
  if (lighting != nullptr && lighting->lights.size() > 1 &&
      std::ranges::none_of(carriers, [](const Carrier& c) { return light_of(c.key) > 0U; })) {
    add("every light but the first");
  }
  if (constants.empty()) return;
  judged.notes.push_back(fmt::format(
      "No uniform carries these, so each was judged as a constant in the shader: {}.", constants));
}

void describe_blending(Case& judged, const Shader& shader, const Scene& expected,
                       const Binding& binding) {
  const cocos::BlendState& blend = shader.blend;
  const bool over = blend.color == cocos::straight_over;
  const bool all_over = std::ranges::all_of(expected.draws, [&](const Draw& draw) {
    return draw.effect != bound_name(binding) || draw.blend == Blend::over;
  });
  if (blend == cocos::BlendState{}) {
    judged.notes.emplace_back("The effect's blendState leaves blending off.");
    // It gives the same picture as dropped alpha, and here it is known to be so.
    const std::int64_t best = judged.causes.empty() ? 0 : judged.causes[0].unexplained;
    std::stable_partition(judged.causes.begin(), judged.causes.end(), [&](const Cause& cause) {
      return cause.id == "blending_off" && cause.unexplained <= best;
    });
  } else if (!over || !all_over) {
    judged.notes.push_back(fmt::format(
        "An effect is drawn with its own blendState ({}), whatever a draw's `blend` says.",
        describe(blend.color)));
  } else if (expected.background.a < 1 && blend.alpha != cocos::premultiplied_over) {
    judged.notes.push_back(
        fmt::format("The background is not opaque, and the effect blends alpha by {}. Set "
                    "blendSrcAlpha: one and blendDstAlpha: one_minus_src_alpha.",
                    describe(blend.alpha)));
  }
}

}  // namespace

void describe_variant(Remarks& remarks, const Effect& effect, const Variant& variant) {
  if (const auto* spot = std::get_if<Spotlight>(&effect)) {
    if (spot->opaque) {
      add_note(remarks,
               "The sprite's alpha is dropped (opaque: true): transparent texels are drawn "
               "solid, so use it on backgrounds only.");
    }
    if (!spot->ambient_inside) {
      add_note(remarks,
               "The light is darker than ambient when weak (ambient_inside: false): inside "
               "the radius, ambient is no floor for the strength.");
    }
    return;
  }
  if (variant.tinted_ambient) {
    add_note(remarks,
             "The ambient is tinted by the light: it is multiplied by the light's colour, so "
             "a dark light leaves the sprite black.");
  }
  if (variant.cocos_eye && space_of(effect) == Space::ndc) {
    add_note(remarks,
             "The eye and the surface are in different spaces: the eye is the Cocos camera "
             "in world pixels, and the surface is in ndc. The highlight is pulled to one "
             "side, and changes with the resolution.");
  }
}

void describe_failure(Case& judged, const Shader& shader, const Scene& expected,
                      const Binding& binding) {
  if (judged.verdict != Verdict::fail || !binding.effect) return;
  describe_constants(judged, shader, binding, expected);
  if (shader.cocos) describe_blending(judged, shader, expected, binding);
  if (shader.cocos && shader.uses("lightPos") && space_of(*binding.effect) == Space::pixels) {
    judged.notes.emplace_back(
        "In `space: pixels`, lightPos is given in world coordinates. An effect "
        "that lights the projected position needs `space: ndc`.");
  }
}

}  // namespace spotlit::shader
