#include "io/scene/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "scene/resolve.hpp"
#include "spotlit/spelling.hpp"

namespace spotlit::io {
namespace {

using Cells = std::vector<Target::Cell>;

Cells cells_of(double& number) { return {&number}; }
Cells cells_of(Vec2& v) { return {&v.x, &v.y}; }
Cells cells_of(Vec3& v) { return {&v.x, &v.y, &v.z}; }
Cells cells_of(Color& c) { return {&c.r, &c.g, &c.b, &c.a}; }
Cells cells_of(Falloff& f) { return {&f.constant, &f.linear, &f.quadratic}; }
Cells cells_of(Region& r) { return {&r.x, &r.y, &r.width, &r.height}; }
Cells cells_of(Mesh::Vertex& v) { return {&v.position.x, &v.position.y, &v.uv.x, &v.uv.y}; }

template <class Type>
concept Numeric = requires(Type& value) {
  cells_of(value);
};

void read_cell(const Value& value, double& cell) { cell = value.number(); }
void read_cell(const Value& value, int& cell) { cell = value.whole_number(); }

/// Walks a dotted key through a scene.
class TargetFinder {
 public:
  TargetFinder(const Value& name, Scene& scene)
      : name_(name),
        scene_(scene),
        rest_(name.text("a dotted key, such as effects.torch.center")) {}

  Target find() {
    const std::size_t part = next_choice({"background", "effects", "draws"});
    if (part == 0) enter(hold(scene_.background));
    if (part == 1) enter_effect();
    if (part == 2) enter(scene_.draws);
    return target_;
  }

 private:
  std::string_view next_part() {
    if (rest_.empty()) refuse_kind();
    const std::string_view part = rest_.substr(0, rest_.find('.'));
    skip(part.size());
    return part;
  }

  void skip(std::size_t length) { rest_.remove_prefix(std::min(length + 1, rest_.size())); }

  std::size_t next_choice(const Words& keys) {
    const std::string_view part = next_part();
    const auto found = std::ranges::find(keys, part);
    if (found != keys.end()) return found - keys.begin();
    name_.refuse(fmt::format("there is no {} in {}{}", in_quotes(part),
                             in_quotes(name_.node().text()), suggestion(part, keys)));
  }

  std::size_t next_index(std::size_t count) {
    const std::string_view part = next_part();
    std::size_t index = count;
    if (std::from_chars(part.begin(), part.end(), index).ptr == part.end() && index < count) {
      return index;
    }
    name_.refuse(fmt::format("{}: there is no item {} in a list of {}, counted from 0",
                             in_quotes(name_.node().text()), in_quotes(part), count));
  }

  [[noreturn]] void refuse_kind() const {
    name_.refuse(in_quotes(name_.node().text()) +
                 " cannot be animated: it is not a number, a position or a colour");
  }

  [[noreturn]] void refuse_unset() const {
    name_.refuse(in_quotes(name_.node().text()) + " is part of a key that the scene does not give");
  }

  template <class Thing>
  Thing& hold(Thing& thing) {
    target_.holder = &thing;
    return thing;
  }

  void enter_effect() {
    // A name may hold dots itself, so the longest that fits wins.
    for (std::string_view name = rest_;; name = name.substr(0, name.rfind('.'))) {
      if (const auto found = scene_.effects.find(name); found != scene_.effects.end()) {
        skip(name.size());
        enter_with_defaults(hold(found->second));
        return;
      }
      if (name.find('.') == name.npos) name_.refuse(no_such_effect(name, effect_names(scene_)));
    }
  }

  /// `center.0` moves along a line through the default centre, and `eye.2` over the default eye.
  void enter_with_defaults(Effect& effect) {
    if (auto* spot = std::get_if<Spotlight>(&effect)) {
      if (rest_.starts_with("center.")) {
        spot->center = with_defaults(*spot, scene_.width, scene_.height).center;
      }
    } else if (auto& lighting = std::get<Lighting>(effect); rest_.starts_with("eye.")) {
      lighting.eye = with_defaults(lighting, scene_.width, scene_.height).eye;
    }
    enter_fields(fields_of(effect));
  }

  void enter_fields(const Fields& fields) {
    std::visit([&](auto* slot) { this->enter(*slot); }, fields[next_choice(keys_of(fields))].slot);
  }

  void enter(Draw& draw) { enter_fields(fields_of(draw)); }
  void enter(Light& light) { enter_fields(fields_of(light)); }
  void enter(Cone& cone) { enter_fields(fields_of(cone)); }

  void enter(std::shared_ptr<const Mesh>& shared) {
    if (!shared) refuse_unset();
    if (shared.use_count() > 1) shared = std::make_shared<Mesh>(*shared);
    target_.mesh = &shared;
    Mesh& mesh = *std::const_pointer_cast<Mesh>(shared);
    if (next_choice({"vertices", "colors"}) == 0) {
      enter(mesh.vertices);
    } else {
      enter(mesh.colors);
    }
  }

  template <class Item>
  void enter(std::vector<Item>& items) {
    enter(hold(items[next_index(items.size())]));
  }

  template <class Type>
  void enter(std::optional<Type>& optional) {
    if (!optional && !rest_.empty()) refuse_unset();
    enter(optional ? *optional : optional.emplace());
  }

  template <class Type>
  void enter(Type& value) {
    if constexpr (Numeric<Type>) {
      target_.cells = cells_of(value);
      target_.read = [&value](const Value& key) { read(key, value); };
      if (!rest_.empty()) enter_cell();
    } else {
      refuse_kind();
    }
  }

  void enter_cell() {
    const Target::Cell cell = target_.cells[next_index(target_.cells.size())];
    if (!rest_.empty()) refuse_kind();
    target_.cells = {cell};
    target_.read = [cell](const Value& key) {
      std::visit([&](auto* number) { read_cell(key, *number); }, cell);
    };
  }

  const Value& name_;
  Scene& scene_;
  std::string_view rest_;
  Target target_;
};

}  // namespace

Target find_target(const Value& name, Scene& scene) { return TargetFinder(name, scene).find(); }

}  // namespace spotlit::io
