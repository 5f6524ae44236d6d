#include "shader/sweep/suite.hpp"

#include <algorithm>

#include "shader/sweep/sprites.hpp"

namespace spotlit::shader {
namespace {

struct Frame {
  int width = 240;
  int height = 160;
};
constexpr Frame medium_frame{480, 320};
constexpr Frame game_frame{960, 640};

enum class Sprites { wall, transparent };

struct Plan {
  const char* name;
  Values values;
  Sprites sprites = Sprites::wall;
  Frame frame{};
};

Values light_at(double x, double y, double z = 0.5) {
  return {{"center", {x, y}}, {"light.position", {x, y, z}}, {"light.direction", {-x, -y, -z}}};
}

std::vector<Plan> sweep_plans() {
  return {
      {"light top right", light_at(0.55, 0.45)},
      {"light top left", light_at(-0.5, 0.6)},
      {"light bottom left", light_at(-0.6, -0.4)},
      {"light bottom right", light_at(0.4, -0.55)},
      {"light off screen", light_at(1.15, -1.1)},
      {"wide frame", {}, Sprites::wall, {960, 120}},
      {"tall frame", {}, Sprites::wall, {120, 640}},
      {"transparent sprites", {}, Sprites::transparent},
      {"coloured light",
       {{"color", {1, 0.6, 0.3, 0.7}}, {"light.color", {0.2, 0.6, 1}}},
       Sprites::transparent},
      {"weak light", {{"strength", {0.04}}, {"ambient", {0.5}}, {"light.intensity", {0.05}}}},
      {"strong light", {{"strength", {3}}, {"light.intensity", {2.5}}}, Sprites::transparent},
      {"bright ambient", {{"ambient", {1.4}}}},
      {"no ambient", {{"ambient", {0}}, {"light.ambient", {0}}}},
      {"small and sharp",
       {{"radius", {0.06}},
        {"feather", {0.02}},
        {"light.radius", {0.2}},
        {"light.feather", {0.02}}}},
      {"large and soft",
       {{"radius", {1.1}}, {"feather", {1.5}}, {"light.radius", {1.1}}, {"light.feather", {1.5}}}},
      {"stretched", {{"aspect", {0.6}}}},
      {"switches reversed", {{"opaque", {1}}, {"ambient_inside", {0}}}, Sprites::transparent},
      {"broad highlight", {{"shininess", {1.5}}, {"specular", {0.3}}}},
      {"tight highlight", {{"shininess", {1000}}, {"specular", {1.4}}}},
      {"grazing light",
       {{"light.position", {-0.21, 0.13, 0.08}}, {"light.direction", {1, 0.3, -0.1}}}},
      {"light behind the surface",
       {{"light.position", {0.2, 0.1, -0.3}}, {"light.direction", {1, 0.3, 0.3}}}},
      {"eye off centre", {{"eye", {-0.8, 0.6, 0.7}}}},
  };
}

std::vector<Plan> degenerate_plans() {
  return {{"feather 0", {{"feather", {0}}, {"light.feather", {0}}}},
          {"shininess 0", {{"shininess", {0}}, {"light.position", {0.2, 0.1, -2}}}}};
}

/// A constant in pixels was written for a game's frame, and could miss a small one altogether.
bool needs_large_frames(const Effect& kind, const std::vector<Carrier>& swept) {
  const auto fixed = [&](const char* key) { return carrier_of(swept, key) == nullptr; };
  if (space_of(kind) == Space::ndc) return false;
  if (std::holds_alternative<Lighting>(kind)) return fixed("lights.0.position");
  return fixed("center") || fixed("radius");
}

bool can_show(const Plan& plan, const std::vector<Carrier>& swept) {
  return plan.values.empty() || std::ranges::any_of(swept, [&](const Carrier& carrier) {
           return std::ranges::count(plan.values, trial_key(carrier), &Values::value_type::first) >
                  0;
         });
}

}  // namespace

Canvas probe_canvas(const Shader& shader, const Effect& kind) {
  // A spotlight's edge needs many pixels to be measured, while smooth light needs few.
  Frame frame = std::holds_alternative<Spotlight>(kind) ? medium_frame : Frame{192, 128};
  if (needs_large_frames(kind, swept_carriers(shader, kind))) frame = game_frame;
  return {frame.width, frame.height, shader.cocos};
}

std::vector<Trial> probes_for(const Shader& shader, const Effect& kind) {
  const SpriteSets sprites(shader);
  const Canvas canvas = probe_canvas(shader, kind);
  const bool spot = std::holds_alternative<Spotlight>(kind);
  std::vector<Trial> probes{{"probe", sprites.chart(canvas.width, canvas.height, !spot), Values{}}};
  // A second size tells ndc from pixels.
  if (spot && space_of(kind) == Space::ndc) {
    probes.push_back({"probe", sprites.chart(180, 120, false), Values{}});
  }
  // A second colour tells the two forms of ambient apart.
  const std::vector<Carrier> swept = swept_carriers(shader, kind);
  if (carrier_of(swept, "lights.0.color") != nullptr) {
    probes.push_back({"probe", probes[0].scene, Values{{"light.color", {0.3, 0.5, 0.9}}}});
  }
  return probes;
}

Suite suite_for(const Shader& shader, const Effect& kind) {
  const std::vector<Carrier> swept = swept_carriers(shader, kind);
  const bool large = needs_large_frames(kind, swept);
  SpriteSets sprites(shader);
  const auto add = [&](std::vector<Trial>& trials, const Plan& plan) {
    if (!can_show(plan, swept)) return;
    const int scale = large ? game_frame.width / Frame{}.width : 1;
    const int width = plan.frame.width * scale;
    const int height = plan.frame.height * scale;
    trials.push_back({plan.name,
                      plan.sprites == Sprites::wall ? sprites.wall(width, height)
                                                    : sprites.transparent(width, height),
                      plan.values});
  };

  Suite suite;
  const Frame own = large ? game_frame : medium_frame;
  suite.sweep.push_back({"its own values", sprites.wall(own.width, own.height), std::nullopt});
  for (const Plan& plan : sweep_plans()) add(suite.sweep, plan);
  for (const Plan& plan : degenerate_plans()) add(suite.degenerate, plan);
  return suite;
}

}  // namespace spotlit::shader
