#include "validate/fitting/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "scene/resolve.hpp"
#include "spotlit/error.hpp"
#include "spotlit/limits.hpp"
#include "validate/words.hpp"

namespace spotlit::validation {
namespace {

/// Where a parameter's numbers lie in a hypothesis.
using Slots = std::vector<double*>;
using Locate = std::function<Slots(Hypothesis&)>;

Slots slots(Vec2& v) { return {&v.x, &v.y}; }
Slots slots(Vec3& v) { return {&v.x, &v.y, &v.z}; }
Slots rgb_slots(Color& c) { return {&c.r, &c.g, &c.b}; }
Slots rgba_slots(Color& c) { return {&c.r, &c.g, &c.b, &c.a}; }

/// Gathers the parameters of one effect, light or draw.
class ParameterList {
 public:
  ParameterList(const Scene& scene, std::string prefix, std::string owner, Space space)
      : prefix_(std::move(prefix)),
        owner_(std::move(owner)),
        space_(space),
        pixel_(space == Space::ndc ? 2.0 / scene.height : 1) {}

  /// Leaves `get` and `set` to the caller.
  Parameter& add(const char* name, Sort sort) {
    Parameter& p = list_.emplace_back(Parameter{prefix_ + name, owner_ + name, sort});
    std::ranges::replace(p.label, '.', ' ');
    p.space = space_;
    if (sort == Sort::angle) p.unit = 0.25;
    if (sort == Sort::length || sort == Sort::place) p.unit = pixel_;
    if (sort == Sort::position || sort == Sort::size) p.unit = 1;
    const bool positive = sort == Sort::amount || sort == Sort::length || sort == Sort::size;
    if (sort != Sort::amount) p.high = limits::coordinate;
    if (!positive) p.low = -p.high;
    return p;
  }

  Parameter& add(const char* name, Sort sort, const Locate& locate) {
    Parameter& p = add(name, sort);
    p.get = [locate](const Hypothesis& h) {
      Values values;
      // Locating changes nothing.
      for (const double* slot : locate(const_cast<Hypothesis&>(h))) values.push_back(*slot);
      return values;
    };
    p.set = [locate](Hypothesis& h, const Values& values) {
      const Slots targets = locate(h);
      for (std::size_t i = 0; i < targets.size(); ++i) *targets[i] = values[i];
    };
    return p;
  }

  /// A grey is offered as one number too, since that is how it is likely to be wrong.
  void add_color(const char* name, const Color& now, double high, const Locate& locate) {
    add(name, Sort::amount, locate).high = high;
    if (now.r != now.g || now.g != now.b) return;
    Parameter tied = list_.back();
    tied.tied = true;
    tied.get = [get = tied.get](const Hypothesis& h) { return Values{get(h)[0]}; };
    tied.set = [locate](Hypothesis& h, const Values& level) {
      const Slots targets = locate(h);
      for (int c = 0; c < 3; ++c) *targets[c] = level[0];
    };
    list_.push_back(std::move(tied));
  }

  [[nodiscard]] double pixel() const { return pixel_; }
  Parameter& back() { return list_.back(); }
  std::vector<Parameter> take() { return std::move(list_); }

 private:
  std::string prefix_;
  std::string owner_;
  Space space_;
  double pixel_;
  std::vector<Parameter> list_;
};

template <class Kind>
auto effect_in(const std::string& name) {
  return [name](Hypothesis& h) -> Kind& { return std::get<Kind>(h.scene.effects.at(name)); };
}

std::vector<Parameter> spotlight_parameters(ParameterList list, const Spotlight& now,
                                            const std::string& name) {
  const auto spot = effect_in<Spotlight>(name);
  list.add("center", Sort::place, [=](Hypothesis& h) { return slots(*spot(h).center); });
  list.add("radius", Sort::length, [=](Hypothesis& h) { return Slots{&*spot(h).radius}; });
  list.add("feather", Sort::length, [=](Hypothesis& h) { return Slots{&*spot(h).feather}; });
  list.add("aspect", Sort::amount, [=](Hypothesis& h) { return Slots{&*spot(h).aspect}; }).low =
      1 / limits::factor;
  list.add("strength", Sort::amount, [=](Hypothesis& h) { return Slots{&spot(h).strength}; });
  list.add("ambient", Sort::amount, [=](Hypothesis& h) { return Slots{&spot(h).ambient}; });
  list.add_color("color", now.color, limits::factor,
                 [=](Hypothesis& h) { return rgb_slots(spot(h).color); });
  list.add("color.3", Sort::amount, [=](Hypothesis& h) { return Slots{&spot(h).color.a}; }).high =
      1;
  list.back().label = "the alpha of color";
  return list.take();
}

std::vector<Parameter> lighting_parameters(ParameterList list, const Lighting& now,
                                           const std::string& name) {
  const auto lit = effect_in<Lighting>(name);
  list.add("shininess", Sort::amount, [=](Hypothesis& h) { return Slots{&lit(h).shininess}; });
  list.add("specular", Sort::amount, [=](Hypothesis& h) { return Slots{&lit(h).specular}; });
  list.add_color("ambient", now.ambient, limits::factor,
                 [=](Hypothesis& h) { return rgb_slots(lit(h).ambient); });
  list.add("eye", Sort::place, [=](Hypothesis& h) { return slots(*lit(h).eye); });
  return list.take();
}

Parameter region_parameter(const Scene& scene, std::size_t index, const std::string& owner) {
  const Draw& draw = scene.draws[index];
  int width = limits::image_side;
  int height = limits::image_side;
  for (const Texture& map : {draw.texture, draw.normal_map}) {
    if (map) width = std::min(width, map.width());
    if (map) height = std::min(height, map.height());
  }
  Parameter p{fmt::format("draws.{}.region", index),       owner + "region", Sort::region, 1, 0,
              static_cast<double>(std::max(width, height))};
  p.get = [=](const Hypothesis& h) {
    const Region r = h.scene.draws[index].region.value_or(Region{0, 0, width, height});
    return Values{1.0 * r.x, 1.0 * r.y, 1.0 * r.width, 1.0 * r.height};
  };
  p.set = [=](Hypothesis& h, const Values& v) {
    const auto whole = [&](int i, int low, int high) {
      return std::clamp(static_cast<int>(std::lround(v[i])), low, high);
    };
    const int x = whole(0, 0, width - 1);
    const int y = whole(1, 0, height - 1);
    h.scene.draws[index].region = {x, y, whole(2, 1, width - x), whole(3, 1, height - y)};
  };
  return p;
}

}  // namespace

Scene with_every_default(Scene scene) {
  for (auto& [name, effect] : scene.effects) {
    std::visit([&](auto& given) { given = with_defaults(given, scene.width, scene.height); },
               effect);
  }
  for (Draw& draw : scene.draws) {
    if (!draw.mesh) draw.size = size_on_screen(scene, draw);
  }
  return scene;
}

std::vector<Parameter> effect_parameters(const Scene& scene, const std::string& effect) {
  const Effect& now = scene.effects.at(effect);
  const Space space = std::visit([](const auto& e) { return e.space; }, now);
  ParameterList list(scene, fmt::format("effects.{}.", effect), "", space);
  if (const auto* spot = std::get_if<Spotlight>(&now)) {
    return spotlight_parameters(std::move(list), *spot, effect);
  }
  return lighting_parameters(std::move(list), std::get<Lighting>(now), effect);
}

std::vector<Parameter> light_parameters(const Scene& scene, const std::string& effect,
                                        std::size_t light) {
  const auto& lit = std::get<Lighting>(scene.effects.at(effect));
  const Light& now = lit.lights[light];
  ParameterList list(scene, fmt::format("effects.{}.lights.{}.", effect, light),
                     possessive("light", light, lit.lights.size()), lit.space);
  const auto own = [lighting = effect_in<Lighting>(effect), light](Hypothesis& h) -> Light& {
    return lighting(h).lights[light];
  };
  list.add("intensity", Sort::amount, [=](Hypothesis& h) { return Slots{&own(h).intensity}; });
  list.add("color", Sort::amount, [=](Hypothesis& h) { return rgb_slots(own(h).color); });
  list.add_color("ambient", now.ambient, limits::factor,
                 [=](Hypothesis& h) { return rgb_slots(own(h).ambient); });
  if (now.direction) {
    list.add("direction", Sort::direction, [=](Hypothesis& h) { return slots(*own(h).direction); });
    return list.take();
  }
  list.add("position", Sort::place, [=](Hypothesis& h) { return slots(*own(h).position); });
  Parameter& radius = list.add("radius", Sort::length);
  radius.get = [=](const Hypothesis& h) {
    return Values{std::get<Lighting>(h.scene.effects.at(effect))
                      .lights[light]
                      .radius.value_or(limits::coordinate)};
  };
  radius.set = [=](Hypothesis& h, const Values& v) { own(h).radius = v[0]; };
  list.add("feather", Sort::length, [=](Hypothesis& h) { return Slots{&own(h).feather}; });

  Parameter& falloff = list.add("falloff", Sort::amount, [=](Hypothesis& h) {
    return Slots{&own(h).falloff.constant, &own(h).falloff.linear, &own(h).falloff.quadratic};
  });
  falloff.unit = 1e-7 / (list.pixel() * list.pixel());
  falloff.set = [=](Hypothesis& h, const Values& v) {
    own(h).falloff = {std::max(v[0], 1 / limits::factor), v[1], v[2]};
  };
  if (!now.cone) return list.take();
  list.add("cone.direction", Sort::direction,
           [=](Hypothesis& h) { return slots(own(h).cone->direction); });
  list.add("cone.inner", Sort::angle, [=](Hypothesis& h) { return Slots{&own(h).cone->inner}; });
  list.back().low = 0;
  list.back().high = now.cone->outer;
  list.add("cone.outer", Sort::angle, [=](Hypothesis& h) { return Slots{&own(h).cone->outer}; });
  list.back().low = now.cone->inner;
  list.back().high = 180;
  if (now.cone->inner < now.cone->outer) return list.take();
  Parameter& both =
      list.add("cone", Sort::angle, [=](Hypothesis& h) { return Slots{&own(h).cone->outer}; });
  both.label += " angle";
  both.low = 0;
  both.high = 180;
  both.set = [=](Hypothesis& h, const Values& v) {
    own(h).cone->inner = own(h).cone->outer = v[0];
  };
  return list.take();
}

std::vector<Parameter> draw_parameters(const Scene& scene, std::size_t draw) {
  const Draw& now = scene.draws[draw];
  const std::string owner = possessive("draw", draw, scene.draws.size());
  ParameterList list(scene, fmt::format("draws.{}.", draw), owner, Space::pixels);
  const auto own = [draw](Hypothesis& h) -> Draw& { return h.scene.draws[draw]; };
  list.add_color("color", now.color, 1, [=](Hypothesis& h) { return rgba_slots(own(h).color); });
  list.add("position", Sort::position, [=](Hypothesis& h) { return slots(own(h).position); });
  list.add("rotation", Sort::angle, [=](Hypothesis& h) { return Slots{&own(h).rotation}; });
  list.add("alpha_test", Sort::amount, [=](Hypothesis& h) { return Slots{&own(h).alpha_test}; })
      .high = 1;
  if (!now.mesh) {
    list.add("size", Sort::size, [=](Hypothesis& h) { return slots(*own(h).size); });
    list.add("anchor", Sort::anchor, [=](Hypothesis& h) { return slots(own(h).anchor); }).unit =
        1 / std::max({now.size->x, now.size->y, 1.0});
  }
  std::vector<Parameter> result = list.take();
  if (now.region) result.push_back(region_parameter(scene, draw, owner));
  for (Parameter& p : result) p.draw = draw;
  return result;
}

std::vector<Parameter> frame_parameters(const Scene& scene) {
  ParameterList list(scene, "", "", Space::pixels);
  list.add_color("background", scene.background, 1,
                 [](Hypothesis& h) { return rgb_slots(h.scene.background); });
  const auto add_factor = [&](const char* label, double bounds::Quirks::*factor) {
    list.add(label, Sort::amount, [=](Hypothesis& h) { return Slots{&(h.quirks.*factor)}; });
    list.back().key.clear();
  };
  add_factor("the weight of the diffuse term", &bounds::Quirks::diffuse_scale);
  add_factor("the overall brightness of the lighting", &bounds::Quirks::gain_scale);
  add_factor("the brightness of the whole picture", &bounds::Quirks::frame_scale);
  return list.take();
}

Parameter find_parameter(const Scene& scene, const std::string& key) {
  // The number after `prefix` in the key, or `count` if there is none below that.
  const auto index_after = [&](const std::string& prefix, std::size_t count) {
    std::size_t index = count;
    if (key.starts_with(prefix))
      std::from_chars(&key[prefix.size()], key.data() + key.size(), index);
    return std::min(index, count);
  };
  std::vector<Parameter> found = frame_parameters(scene);
  const auto add = [&](const std::vector<Parameter>& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  const std::size_t draw = index_after("draws.", scene.draws.size());
  if (draw < scene.draws.size()) add(draw_parameters(scene, draw));
  for (const auto& [name, effect] : scene.effects) {
    add(effect_parameters(scene, name));
    const auto* lit = std::get_if<Lighting>(&effect);
    const std::size_t count = lit != nullptr ? lit->lights.size() : 0;
    const std::size_t light = index_after(fmt::format("effects.{}.lights.", name), count);
    if (light < count) add(light_parameters(scene, name, light));
  }
  const auto match = std::ranges::find(found, key, &Parameter::key);
  if (match == found.end()) {
    throw Error(ErrorKind::bad_input, fmt::format("{} is not a number that can be fitted", key));
  }
  return *match;
}

}  // namespace spotlit::validation
