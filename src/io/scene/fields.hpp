#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "spotlit/scene.hpp"

// The keys of the scene format, listed once for reading, animating and printing.
namespace spotlit::io {

using Slot = std::variant<double*, bool*, Vec2*, Vec3*, Color*, Falloff*, std::optional<double>*,
                          std::optional<Vec2>*, std::optional<Vec3>*, std::optional<Region>*,
                          std::optional<Cone>*, std::vector<Light>*, Space*, Filter*, Blend*,
                          NormalY*, Texture*, std::string*, std::shared_ptr<const Mesh>*>;

struct Field {
  std::string_view key;
  Slot slot;
};

using Fields = std::vector<Field>;

Fields fields_of(Spotlight& effect);
Fields fields_of(Lighting& effect);
Fields fields_of(Effect& effect);
Fields fields_of(Light& light);
Fields fields_of(Cone& cone);
Fields fields_of(Draw& draw);

using Words = std::vector<std::string_view>;

Words keys_of(const Fields& fields);
Words effect_names(const Scene& scene);

// Each enumeration's words, in the order of its values.
Words words_of(Space);
Words words_of(Filter);
Words words_of(Blend);
Words words_of(NormalY);
Words words_of(Filtering);

enum class EffectType { spotlight, blinn_phong, phong };
Words words_of(EffectType);

EffectType type_of(const Effect& effect);
/// With every key at its default.
Effect effect_of(EffectType type);

Words scene_keys();
Words mesh_keys();
Words track_keys();

}  // namespace spotlit::io
