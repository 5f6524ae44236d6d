#include <fmt/core.h>

#include <algorithm>

#include "validate/diagnosis/suspects.hpp"
#include "validate/words.hpp"

namespace spotlit::validation {
namespace {

constexpr std::size_t most_other_effects = 4;

using DrawChange = std::function<void(Draw&)>;

void add_draw_switches(const Scene& scene, std::size_t index, std::vector<Suspect>& list) {
  const Draw& now = scene.draws[index];
  const std::string owner = possessive("draw", index, scene.draws.size());
  const auto add = [&](const char* name, std::string_view is, const DrawChange& change) {
    list.push_back({"parameter", fmt::format("{}{} is {}", owner, name, is),
                    [=](Hypothesis& h) { change(h.scene.draws[index]); },
                    fmt::format("draws.{}.{}", index, name)});
  };
  const auto toggled = [](bool was) { return was ? "false, not true" : "true, not false"; };
  if (!now.mesh) {
    add("flip_x", toggled(now.flip_x), [](Draw& d) { d.flip_x = !d.flip_x; });
    add("flip_y", toggled(now.flip_y), [](Draw& d) { d.flip_y = !d.flip_y; });
  }
  const bool linear = now.filter == Filter::linear;
  add("filter", linear ? "nearest, not linear" : "linear, not nearest",
      [=](Draw& d) { d.filter = linear ? Filter::nearest : Filter::linear; });
  constexpr std::array blends{"over", "add", "multiply"};
  for (const Blend blend : {Blend::over, Blend::add, Blend::multiply}) {
    if (blend == now.blend) continue;
    add("blend",
        fmt::format("{}, not {}", blends.at(static_cast<int>(blend)),
                    blends.at(static_cast<int>(now.blend))),
        [=](Draw& d) { d.blend = blend; });
    if (blend == Blend::multiply) list.back().rarity = Rarity::rare;
  }
  if (now.texture) add("texture", "left out", [](Draw& d) { d.texture = {}; });
  if (now.normal_map) add("normal_map", "left out", [](Draw& d) { d.normal_map = {}; });
  if (now.mesh && !now.mesh->colors.empty()) {
    add("mesh.colors", "left out", [](Draw& d) {
      d.mesh = std::make_shared<const Mesh>(Mesh{d.mesh->vertices, d.mesh->triangles});
    });
  }
  if (!now.effect.empty()) add("effect", "left out", [](Draw& d) { d.effect.clear(); });
  std::size_t others = 0;
  for (const auto& named : scene.effects) {
    if (named.first == now.effect || ++others > most_other_effects) continue;
    add("effect", fmt::format("'{}'", named.first),
        [name = named.first](Draw& d) { d.effect = name; });
  }

  const std::string key = fmt::format("draws.{}", index);
  list.push_back({"missing_draw", fmt::format("draw {} is left out", index),
                  [=](Hypothesis& h) { h.scene.draws[index] = {.size = Vec2{}}; }, key});
  if (index + 1 == scene.draws.size()) return;
  list.push_back({"draw_order", fmt::format("draw {} is painted after draw {}", index, index + 1),
                  [=](Hypothesis& h) { std::swap(h.scene.draws[index], h.scene.draws[index + 1]); },
                  key, Rarity::rare});
}

void add_switches_of_every_draw(const Scene& scene, std::vector<Suspect>& list) {
  const auto add = [&](const char* clause, const auto& applies, const DrawChange& change) {
    if (std::ranges::count_if(scene.draws, applies) < 2) return;
    list.push_back({"parameter", fmt::format("every draw's {}", clause),
                    [=](Hypothesis& h) { std::ranges::for_each(h.scene.draws, change); }, "draws"});
  };
  const auto add_value = [&](const char* clause, auto key, auto value) {
    add(
        clause, [=](const Draw& d) { return d.*key != value; }, [=](Draw& d) { d.*key = value; });
  };
  add_value("filter is nearest", &Draw::filter, Filter::nearest);
  add_value("filter is linear", &Draw::filter, Filter::linear);
  add_value("blend is over", &Draw::blend, Blend::over);
  add_value("color is left out", &Draw::color, Color{});
  add_value("alpha_test is left out", &Draw::alpha_test, 0.0);
  add_value("rotation is left out", &Draw::rotation, 0.0);
  add(
      "normal_map is left out", [](const Draw& d) { return bool{d.normal_map}; },
      [](Draw& d) { d.normal_map = {}; });
  add(
      "rotation is the other way", [](const Draw& d) { return d.rotation != 0; },
      [](Draw& d) { d.rotation = -d.rotation; });
}

void add_effect_switches(const Scene& scene, const std::string& name, std::vector<Suspect>& list) {
  const auto* spot = std::get_if<Spotlight>(&scene.effects.at(name));
  if (spot == nullptr) return;
  const auto add = [&](const char* key, bool Spotlight::*flag) {
    const bool was = spot->*flag;
    list.push_back(
        {"parameter", fmt::format("{} is {}, not {}", key, !was, was),
         [=](Hypothesis& h) { std::get<Spotlight>(h.scene.effects.at(name)).*flag = !was; },
         fmt::format("effects.{}.{}", name, key), Rarity::commonest});
  };
  add("opaque", &Spotlight::opaque);
  add("ambient_inside", &Spotlight::ambient_inside);
}

void add_light_switches(const Scene& scene, const Scope::LightIndex& at,
                        std::vector<Suspect>& list) {
  const auto& lights = std::get<Lighting>(scene.effects.at(at.effect)).lights;
  const Light& now = lights[at.index];
  const std::string key = fmt::format("effects.{}.lights.{}", at.effect, at.index);
  const auto change_light = [=](const std::function<void(Light&)>& change) {
    return [=](Hypothesis& h) {
      change(std::get<Lighting>(h.scene.effects.at(at.effect)).lights[at.index]);
    };
  };
  const auto leave_out = [&](const char* name, const std::function<void(Light&)>& change) {
    list.push_back(
        {"parameter",
         fmt::format("{}{} is left out", possessive("light", at.index, lights.size()), name),
         change_light(change), fmt::format("{}.{}", key, name)});
  };
  if (now.radius) leave_out("radius", [](Light& l) { l.radius.reset(); });
  if (now.cone) leave_out("cone", [](Light& l) { l.cone.reset(); });
  if (now.falloff != Falloff{}) leave_out("falloff", [](Light& l) { l.falloff = {}; });
  list.push_back({"missing_light", fmt::format("light {} is left out", at.index),
                  change_light([](Light& l) { l.intensity = 0; }), key});
}

}  // namespace

std::vector<Suspect> wrong_switches(const Scene& scene, const Scope& scope) {
  std::vector<Suspect> list;
  const bool straight = scene.filtering == Filtering::straight;
  list.push_back({"parameter",
                  straight ? "filtering is premultiplied, not straight"
                           : "filtering is straight, not premultiplied, which makes dark fringes",
                  [=](Hypothesis& h) {
                    h.scene.filtering = straight ? Filtering::premultiplied : Filtering::straight;
                  },
                  "filtering", Rarity::commonest});
  for (const std::string& name : scope.effects) add_effect_switches(scene, name, list);
  for (const auto& light : scope.lights) add_light_switches(scene, light, list);
  for (const std::size_t draw : scope.draws) add_draw_switches(scene, draw, list);
  add_switches_of_every_draw(scene, list);
  return list;
}

}  // namespace spotlit::validation
