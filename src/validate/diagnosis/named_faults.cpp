#include <fmt/core.h>

#include <algorithm>

#include "validate/diagnosis/suspects.hpp"

namespace spotlit::validation {
namespace {

using bounds::AlphaFault;
using bounds::Quirks;

class FaultList {
 public:
  FaultList(const Scene& scene, const Scope& scope) : scene_(scene), scope_(scope) {}

  std::vector<Suspect> make() {
    add_flips();
    add_shifts();
    add_gamma();
    add_swizzles();
    mark(&Suspect::either_filtering, &FaultList::add_alpha_faults);
    mark(&Suspect::either_filtering, &FaultList::add_lost_alpha);
    add_to_frame("truncated", "colours are truncated to bytes, not rounded",
                 [](Quirks& q) { q.truncates = true; });
    mark(&Suspect::half_precision, &FaultList::add_overflows);
    if (std::ranges::any_of(scene_.draws, [](const Draw& d) { return bool{d.normal_map}; })) {
      add_normal_faults();
    }
    for (const std::string& name : scope_.effects) {
      std::visit([&](const auto& effect) { add_effect_faults(name, effect); },
                 scene_.effects.at(name));
    }
    return std::move(list_);
  }

 private:
  using Change = std::function<void(Quirks&)>;

  /// Sets a flag on everything that `add` adds.
  void mark(bool Suspect::*flag, void (FaultList::*add)()) {
    const std::size_t first = list_.size();
    (this->*add)();
    for (std::size_t i = first; i < list_.size(); ++i) list_[i].*flag = true;
  }

  void add_to_frame(const char* id, const std::string& clause, const Change& change) {
    list_.push_back({id, clause, [=](Hypothesis& h) { change(h.quirks); }});
  }

  /// A shader's fault may be in every draw, or only in those of one effect.
  void add_to_shaders(const char* id, const std::string& clause, const Change& change) {
    add_to_frame(id, clause, change);
    const auto unlike_first = [&](const Draw& d) { return d.effect != scene_.draws[0].effect; };
    if (std::ranges::none_of(scene_.draws, unlike_first)) return;
    for (const std::string& name : scope_.effects) {
      add_to_frame(id, fmt::format("{}, in the effect '{}'", clause, name), [=](Quirks& q) {
        change(q);
        q.effect = name;
      });
    }
  }

  void add_flips() {
    add_to_frame("upside_down", "the picture is upside down",
                 [](Quirks& q) { q.frame_flip_y = true; });
    add_to_shaders("upside_down",
                   "the lighting is upside down, with y measured from the other edge",
                   [](Quirks& q) { q.light_flip_y = true; });
    add_to_shaders("upside_down", "the textures are upside down",
                   [](Quirks& q) { q.texture_flip_y = true; });
    add_to_frame("mirrored", "the picture is mirrored left to right",
                 [](Quirks& q) { q.frame_flip_x = true; });
  }

  void add_shifts() {
    for (const Vec2 way :
         {Vec2{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const char* across = way.x > 0 ? "right" : way.x < 0 ? "left" : "";
      const char* down = way.y > 0 ? "down" : way.y < 0 ? "up" : "";
      const std::string words =
          fmt::format("{}{}{}", across, way.x * way.y != 0 ? " and " : "", down);
      const Vec2 half{way.x / 2, way.y / 2};
      const auto clause = [&](const char* what) {
        return fmt::format("there is a half-pixel shift: {} half a pixel {}", what, words);
      };
      const char* id = "half_pixel_shift";
      add_to_frame(id, clause("the picture lies"),
                   [=](Quirks& q) { q.sprite_shift = q.light_shift = half; });
      add_to_shaders(id, clause("the textures and the lighting lie"),
                     [=](Quirks& q) { q.texture_shift = q.light_shift = half; });
      add_to_shaders(id, clause("the textures lie"), [=](Quirks& q) { q.texture_shift = half; });
      add_to_frame(id, clause("the sprites lie"), [=](Quirks& q) { q.sprite_shift = half; });
      add_to_shaders(id, clause("the lighting lies"), [=](Quirks& q) { q.light_shift = half; });
      add_to_shaders(id, "there is a half-pixel shift: the textures lie half a texel " + words,
                     [=](Quirks& q) { q.texel_shift = half; });
      add_to_frame(id, clause("the finished picture is resampled"), [=](Quirks& q) {
        q.frame_blur = {static_cast<int>(-way.x), static_cast<int>(-way.y)};
      });
      add_to_frame("pixel_shift", "the picture is shifted one pixel " + words,
                   [=](Quirks& q) { q.sprite_shift = q.light_shift = way; });
    }
  }

  void add_gamma() {
    for (const bounds::Curve decode : {bounds::Curve{2.2}, {2.2, true}, {2}, {2.4}, {1.8}}) {
      const bounds::Curve encode{1 / decode.exponent, decode.srgb};
      const std::string curve =
          decode.srgb ? "the sRGB curve" : fmt::format("a gamma of {}", decode.exponent);
      const auto clause = [&](const char* what) {
        return fmt::format("gamma is applied: {} with {}", what, curve);
      };
      for (const bool encoded : {true, false}) {
        const auto way = encoded ? encode : decode;
        const auto output = clause(encoded ? "the output is encoded" : "the output is decoded");
        add_to_frame("gamma", output, [=](Quirks& q) { q.frame.curve = way; });
        add_to_shaders("gamma", output, [=](Quirks& q) { q.fragment.curve = way; });
      }
      const auto linear = clause("textures are decoded and the output is encoded");
      add_to_shaders("gamma", linear, [=](Quirks& q) {
        q.texel.curve = decode;
        q.fragment.curve = encode;
      });
      add_to_frame("gamma", linear, [=](Quirks& q) {
        q.texel.curve = decode;
        q.frame.curve = encode;
      });
      add_to_shaders("gamma", clause("textures are decoded"),
                     [=](Quirks& q) { q.texel.curve = decode; });
      add_to_shaders("gamma", clause("the normal map is decoded"),
                     [=](Quirks& q) { q.normal.curve = decode; });
    }
  }

  void add_swizzles() {
    using Order = std::array<int, 3>;
    for (const auto& swizzle : {std::pair{Order{2, 1, 0}, "red and blue change places"},
                                {{1, 0, 2}, "red and green change places"},
                                {{0, 2, 1}, "green and blue change places"},
                                {{1, 2, 0}, "RGB becomes GBR"},
                                {{2, 0, 1}, "RGB becomes BRG"}}) {
      const Order order = swizzle.first;
      const auto clause = [&](const char* where) {
        return fmt::format("channels are swapped: {} in {}", swizzle.second, where);
      };
      const char* id = "channels_swapped";
      add_to_frame(id, clause("the picture"), [=](Quirks& q) { q.frame.order = order; });
      add_to_shaders(id, clause("the shader's output"),
                     [=](Quirks& q) { q.fragment.order = order; });
      add_to_shaders(id, clause("the textures"), [=](Quirks& q) { q.texel.order = order; });
      add_to_shaders(id, clause("the normal map"), [=](Quirks& q) { q.normal.order = order; });
      add_to_frame(id, clause("the textures and the normal map"),
                   [=](Quirks& q) { q.texel.order = q.normal.order = order; });
      add_to_shaders(id, clause("the light's colour"), [=](Quirks& q) { q.gain.order = order; });
    }
  }

  void add_alpha_faults() {
    const auto set = [](AlphaFault fault) { return [=](Quirks& q) { q.alpha = fault; }; };
    const char* twice = "premultiplied_twice";
    const char* never = "never_premultiplied";
    add_to_shaders(twice, "alpha is premultiplied twice", set(AlphaFault::twice));
    add_to_shaders(twice, "alpha is premultiplied twice, first in the texture",
                   set(AlphaFault::texture_twice));
    add_to_shaders(never,
                   "alpha is never premultiplied: the blend adds the colour at full strength",
                   set(AlphaFault::never));
    if (scene_.background.a == 1) return;
    add_to_frame(twice, "alpha is premultiplied twice: the file holds premultiplied colour",
                 set(AlphaFault::frame_twice));
    add_to_frame(never, "alpha is never premultiplied, yet the frame is divided by it",
                 set(AlphaFault::frame_never));
    add_to_shaders("alpha_squared", "the frame's alpha is blended with SRC_ALPHA, which squares it",
                   [](Quirks& q) { q.alpha_squared = true; });
    add_to_shaders(twice, "alpha is premultiplied twice, and the frame's alpha is squared",
                   [](Quirks& q) {
                     q.alpha = AlphaFault::twice;
                     q.alpha_squared = true;
                   });
  }

  /// The colour that then shows may be straight or premultiplied.
  void add_lost_alpha() {
    using enum bounds::DroppedAlpha;
    for (const AlphaFault form : {AlphaFault::none, AlphaFault::texture_twice}) {
      add_to_shaders("alpha_dropped", "alpha is dropped: the output's alpha is 1", [=](Quirks& q) {
        q.dropped = output;
        q.alpha = form;
      });
    }
    add_to_shaders("alpha_dropped", "alpha is dropped: the texture is read as opaque",
                   [](Quirks& q) { q.dropped = texture; });
    const std::size_t first = list_.size();
    for (const AlphaFault form : {AlphaFault::never, AlphaFault::none}) {
      add_to_shaders("blending_off", "blending is off, so alpha hides nothing", [=](Quirks& q) {
        q.unblended = true;
        q.alpha = form;
      });
    }
    for (std::size_t i = first; i < list_.size(); ++i) list_[i].rarity = Rarity::uncommon;
  }

  void add_overflows() {
    for (const bool black : {false, true}) {
      for (const auto& which : {std::pair{true, true}, {true, false}, {false, true}}) {
        add_to_frame("half_overflow",
                     "there is a half-precision overflow: at mediump, a distance of 256 or more "
                     "becomes infinite when squared",
                     [=](Quirks& q) {
                       std::tie(q.light_overflows, q.eye_overflows) = which;
                       q.overflow_is_black = black;
                     });
      }
    }
  }

  void add_normal_faults() {
    const auto flip_green = [](Draw& d) {
      d.normal_y = d.normal_y == NormalY::up ? NormalY::down : NormalY::up;
    };
    const char* green = "the normal map's green channel is flipped";
    list_.push_back({"green_flipped", green,
                     [=](Hypothesis& h) { std::ranges::for_each(h.scene.draws, flip_green); }});
    for (const NormalY all : {NormalY::up, NormalY::down}) {
      list_.push_back(
          {"green_flipped",
           fmt::format("{} where normal_y is {}", green, all == NormalY::up ? "down" : "up"),
           [=](Hypothesis& h) {
             for (Draw& draw : h.scene.draws) draw.normal_y = all;
           }});
    }
    for (const std::size_t i : scope_.draws) {
      list_.push_back({"green_flipped", fmt::format("{} in draw {}", green, i),
                       [=](Hypothesis& h) { flip_green(h.scene.draws[i]); },
                       fmt::format("draws.{}.normal_y", i)});
    }
    add_to_shaders("red_flipped", "the normal map's red channel is flipped",
                   [](Quirks& q) { q.red_flipped = true; });
    using enum bounds::TangentFault;
    for (const auto& fault :
         {std::pair{screen_axes, "normals are not rotated or mirrored with the sprite"},
          {not_turned, "normals are not rotated with the sprite"},
          {not_mirrored,
           "normals are rotated with the sprite, but not mirrored when it is flipped"},
          {turned_back, "normals are not rotated with the sprite, but the opposite way"}}) {
      add_to_shaders("normals_not_rotated", fault.second,
                     [=](Quirks& q) { q.tangents = fault.first; });
    }
  }

  void add_effect_faults(const std::string& name, const Spotlight& spot) {
    // Without the correction, the circle is stretched as the frame is.
    const double aspect = spot.space == Space::ndc ? 1 : 1.0 * scene_.height / scene_.width;
    list_.push_back(
        {"no_aspect_correction", "there is no aspect correction, so the spotlight is an ellipse",
         [=](Hypothesis& h) { std::get<Spotlight>(h.scene.effects.at(name)).aspect = aspect; },
         fmt::format("effects.{}.aspect", name)});
    add_to_frame("negative_pow",
                 "pow() of a negative offset gives NaN, which lights three quadrants",
                 [](Quirks& q) { q.negative_pow = true; });
  }

  void add_effect_faults(const std::string& name, const Lighting& lit) {
    const bool phong = lit.highlight == Highlight::phong;
    const char* id = phong ? "blinn_phong_for_phong" : "phong_for_blinn_phong";
    const char* clause = phong ? "the highlight is Blinn-Phong, not Phong"
                               : "the highlight is Phong, not Blinn-Phong";
    const Highlight other = phong ? Highlight::blinn_phong : Highlight::phong;
    list_.push_back(
        {id, clause,
         [=](Hypothesis& h) { std::get<Lighting>(h.scene.effects.at(name)).highlight = other; },
         fmt::format("effects.{}.type", name)});
    list_.push_back({id, clause, [=](Hypothesis& h) {
                       for (auto& named : h.scene.effects) {
                         if (auto* each = std::get_if<Lighting>(&named.second))
                           each->highlight = other;
                       }
                     }});
    using enum bounds::HighlightFault;
    add_to_frame("untinted_highlight", "the highlight is added without the texture's colour",
                 [](Quirks& q) { q.highlight = untinted; });
    for (const auto fault : {ignores_alpha, untinted_ignores_alpha}) {
      add_to_frame("highlight_on_clear_texels",
                   "the highlight ignores alpha, and shows on clear texels",
                   [=](Quirks& q) { q.highlight = fault; });
    }
  }

  const Scene& scene_;
  const Scope& scope_;
  std::vector<Suspect> list_;
};

}  // namespace

std::vector<Suspect> named_faults(const Scene& scene, const Scope& scope) {
  return FaultList(scene, scope).make();
}

}  // namespace spotlit::validation
