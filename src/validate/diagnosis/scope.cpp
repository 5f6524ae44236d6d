#include "validate/diagnosis/scope.hpp"

#include <algorithm>

namespace spotlit::validation {
namespace {

constexpr std::size_t most_draws = 8;
constexpr std::size_t most_effects = 4;
constexpr std::size_t most_lights = 16;
constexpr std::size_t likeliest_draws = 2;
constexpr std::size_t likeliest_lights = 3;

/// Keeps the things whose boxes hold many of the failing pixels, and little else.
template <class Thing>
class Ranking {
 public:
  Ranking(const Scene& scene, const std::vector<Point>& failing)
      : frame_area_(1.0 * scene.width * scene.height), failing_(failing) {}

  void offer(Thing thing, const Box& box) {
    const std::size_t stride = failing_.size() / most_points + 1;
    double inside = 0;
    for (std::size_t i = 0; i < failing_.size(); i += stride) {
      inside += contains(grown(box, shift_margin), failing_[i].x, failing_[i].y)
                    ? static_cast<double>(stride)
                    : 0;
    }
    const double share = inside / static_cast<double>(failing_.size());
    // What is off screen may be there only in the scene, so it stays as a last resort.
    if (box.empty()) entries_.push_back({-1, 0, thing});
    if (box.empty() || !(share > 0)) return;
    const double area = 1.0 * box.width() * box.height();
    entries_.push_back({share - 0.5 * std::sqrt(area / frame_area_), share, std::move(thing)});
  }

  std::vector<Thing> best(std::size_t count) {
    if (entries_.size() > count)
      std::erase_if(entries_, [](const Entry& e) { return e.share < bystander_share; });
    std::ranges::stable_sort(entries_, std::greater{}, &Entry::rank);
    std::vector<Thing> things;
    for (auto& entry : entries_) {
      if (things.size() < count) things.push_back(std::move(entry.thing));
    }
    return things;
  }

 private:
  static constexpr std::size_t most_points = 256;
  /// Among many, one that holds less of the failing pixels than this is only a bystander.
  static constexpr double bystander_share = 0.15;

  struct Entry {
    double rank;
    double share;
    Thing thing;
  };

  double frame_area_;
  const std::vector<Point>& failing_;
  std::vector<Entry> entries_;
};

/// Where a light may show, with a margin for a radius that is too large.
Box light_box(const Scene& scene, const Lighting& lit, const Light& light) {
  if (!light.radius) return {0, 0, scene.width, scene.height};
  return bounds::pixels_near({light.position->x, light.position->y},
                             1.5 * (*light.radius + light.feather), 1,
                             space_map(lit.space, scene.width, scene.height), scene);
}

}  // namespace

Scope scope_of(const Scene& scene, const std::vector<Point>& failing) {
  Scope scope;
  Ranking<std::size_t> draws(scene, failing);
  std::map<std::string_view, Box> effect_boxes;
  for (std::size_t i = scene.draws.size(); i-- > 0;) {
    const Box box = box_of(scene, scene.draws[i]);
    draws.offer(i, box);
    if (scene.draws[i].effect.empty() || box.empty()) continue;
    Box& all = effect_boxes[scene.draws[i].effect];
    all = enclosing(all, box);
  }
  scope.draws = draws.best(most_draws);

  Ranking<std::string> effects(scene, failing);
  for (const auto& [name, box] : effect_boxes) effects.offer(std::string(name), box);
  scope.effects = effects.best(most_effects);

  Ranking<Scope::LightIndex> lights(scene, failing);
  for (const std::string& name : scope.effects) {
    const auto* lit = std::get_if<Lighting>(&scene.effects.at(name));
    for (std::size_t i = 0; lit != nullptr && i < lit->lights.size(); ++i) {
      lights.offer({name, i}, light_box(scene, *lit, lit->lights[i]));
    }
  }
  scope.lights = lights.best(most_lights);
  return scope;
}

std::array<Scope, 2> in_two(Scope scope) {
  const auto take_after = [](auto& parts, std::size_t count) {
    const auto middle = parts.begin() + std::min(count, parts.size());
    std::vector rest(middle, parts.end());
    parts.erase(middle, parts.end());
    return rest;
  };
  Scope rest{take_after(scope.draws, likeliest_draws),
             {},
             take_after(scope.lights, likeliest_lights),
             false};
  return {std::move(scope), std::move(rest)};
}

std::vector<Parameter> numbers_in(const Scene& scene, const Scope& scope) {
  std::vector<Parameter> list;
  const auto add = [&](const std::vector<Parameter>& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  for (const std::string& name : scope.effects) add(effect_parameters(scene, name));
  for (const auto& [effect, index] : scope.lights) add(light_parameters(scene, effect, index));
  for (const std::size_t draw : scope.draws) add(draw_parameters(scene, draw));
  if (scope.frame) add(frame_parameters(scene));
  return list;
}

}  // namespace spotlit::validation
