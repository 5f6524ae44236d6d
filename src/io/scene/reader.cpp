#include "io/scene/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "scene/image_memory.hpp"
#include "spotlit/limits.hpp"
#include "spotlit/spelling.hpp"

namespace spotlit::io {
namespace {

/// Even a value that changes nothing is refused, since whoever wrote it expects it to work.
void forbid(const Value& map, const Words& keys, std::string_view problem) {
  for (const yaml::Entry& entry : map.entries()) {
    const Value value(map, entry);
    if (!value.is_unset() && std::ranges::count(keys, entry.key.text()) > 0) value.refuse(problem);
  }
}

class SceneReader {
 public:
  SceneReader(Scene& scene, TextureRequests& textures) : scene_(scene), textures_(textures) {}

  void read_root(const Value& root) {
    if (!root.node().is_map()) root.refuse_as_not("a scene, with at least 'size: [width, height]'");
    const Words keys = scene_keys();
    for (const yaml::Entry& entry : root.entries()) {
      // Keys of the user's own give anchors a place to live.
      if (entry.key.text().starts_with("x-")) continue;
      if (std::ranges::count(keys, entry.key.text()) == 0) root.refuse_key(entry.key, keys);
    }
    read_size(root.required("size"));
    if (const auto value = root.find("background")) read(*value, scene_.background);
    if (const auto value = root.find("filtering")) read(*value, scene_.filtering);
    if (const auto effects = root.find("effects")) {
      for (const yaml::Entry& entry : effects->entries()) {
        const Value effect(*effects, entry);
        if (!effect.is_unset()) fill(effect, scene_.effects[std::string(entry.key.text())]);
      }
    }
    if (const auto value = root.find("draws")) fill(*value, scene_.draws);
  }

 private:
  void read_size(const Value& value) {
    std::array<double, 2> asked{};
    value.numbers(asked, "[width, height]");
    try {
      const auto side = [](double n) { return static_cast<long long>(std::clamp(n, -1e18, 1e18)); };
      check_image_size(side(asked[0]), side(asked[1]));
    } catch (const Error& error) {
      value.refuse(error.what());
    }
    std::array<int, 2> size{};
    value.whole_numbers(size, "[width, height]");
    scene_.width = size[0];
    scene_.height = size[1];
  }

  /// `other_key` is allowed too, and is the caller's to read.
  void fill_fields(const Value& map, const Fields& fields, std::string_view other_key = {}) {
    if (!map.node().is_map()) map.refuse_as_not("a map of keys and values");
    for (const yaml::Entry& entry : map.entries()) {
      if (!other_key.empty() && entry.key.text() == other_key) continue;
      const auto field = std::ranges::find(fields, entry.key.text(), &Field::key);
      if (field == fields.end()) map.refuse_key(entry.key, keys_of(fields));
      const Value value(map, entry);
      if (!value.is_unset()) std::visit([&](auto* slot) { this->fill(value, *slot); }, field->slot);
    }
  }

  template <class Simple>
  void fill(const Value& value, Simple& target) {
    read(value, target);
  }

  template <class Item>
  void fill(const Value& list, std::vector<Item>& items) {
    // Reserved and not resized, so that memory is touched only for items that turn out valid.
    items.reserve(list.node().size());
    list.for_each_item([&](const Value& item, std::size_t) { fill(item, items.emplace_back()); });
  }

  void fill(const Value& value, Effect& effect) {
    if (!value.find("type")) {
      for (const yaml::Entry& entry : value.entries()) {
        const bool misspelt = !suggestion(entry.key.text(), {"type"}).empty();
        if (misspelt && entry.key.text() != "type") value.refuse_key(entry.key, {"type"});
      }
    }
    EffectType type{};
    read(value.required("type"), type);
    effect = effect_of(type);
    fill_fields(value, fields_of(effect), "type");
  }

  void fill(const Value& value, Light& light) {
    fill_fields(value, fields_of(light));
    if (light.direction && !light.position) {
      forbid(value, {"radius", "falloff", "cone"}, "a directional light does not take this");
    }
  }

  void fill(const Value& value, std::optional<Cone>& cone) {
    const Fields fields = fields_of(cone.emplace());
    fill_fields(value, fields);
    // With the default of 0 the light would be invisible.
    std::ignore = value.required("outer");
  }

  void fill(const Value& value, Draw& draw) {
    fill_fields(value, fields_of(draw));
    if (!draw.mesh) return;
    forbid(value, {"size", "anchor", "flip_x", "flip_y"}, "a mesh does not take this");
    triangles_ += draw.mesh->triangles.size();
    if (triangles_ <= limits::triangles) return;
    value.required("mesh").refuse(
        fmt::format("the scene is past the limit of {} triangles", limits::triangles));
  }

  void fill(const Value& value, Texture& texture) { textures_.add(value, texture); }

  void fill(const Value& value, std::string& effect) {
    effect = value.text("an effect's name");
    if (!scene_.effects.contains(effect))
      value.refuse(no_such_effect(effect, effect_names(scene_)));
  }

  void fill(const Value& value, std::shared_ptr<const Mesh>& shared) {
    std::shared_ptr<const Mesh>& known = meshes_[value.node().id()];
    if (!known) {
      value.allow_only(mesh_keys());
      const auto mesh = std::make_shared<Mesh>();
      fill(value.required("vertices"), mesh->vertices);
      fill(value.required("triangles"), mesh->triangles);
      if (const auto colors = value.find("colors")) fill(*colors, mesh->colors);
      known = mesh;
    }
    shared = known;
  }

  static void fill(const Value& value, std::array<std::uint32_t, 3>& triangle) {
    std::array<int, 3> corners{};
    value.whole_numbers(corners, "three vertex numbers");
    if (std::ranges::min(corners) < 0) value.refuse("vertex numbers count from 0");
    std::ranges::copy(corners, triangle.begin());
  }

  Scene& scene_;
  TextureRequests& textures_;
  /// By node, so that the aliases of a mesh share it.
  std::unordered_map<yaml::Tape::Offset, std::shared_ptr<const Mesh>> meshes_;
  std::size_t triangles_ = 0;
};

}  // namespace

void read_scene(const Value& root, Scene& scene, TextureRequests& textures) {
  SceneReader(scene, textures).read_root(root);
}

}  // namespace spotlit::io
