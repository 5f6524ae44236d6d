#include "io/scene/overrides.hpp"

#include <algorithm>

#include "io/scene/target.hpp"

namespace spotlit::io {
namespace {

/// Whether it gives one number of a value that the document does not write as a list.
bool sets_component(const yaml::Document& document, const Override& change) {
  const std::string_view key = change.key;
  if (key.size() < 3 || key[key.size() - 2] != '.' || key.back() < '0' || key.back() > '3') {
    return false;
  }
  const auto [nodes, rest] = document.follow(key);
  return !rest.empty() && !nodes.back().is_list() &&
         yaml::Document(change.value).root().number().has_value();
}

/// A key of an effect that nothing defines is most likely a slip in the effect's name.
void require_known_effect(const yaml::Document& document, const Override& change, yaml::Mark mark) {
  constexpr std::string_view prefix = "effects.";
  if (!change.key.starts_with(prefix)) return;
  // The root, `effects`, one effect, and what was set in it.
  const std::vector<yaml::Node> nodes = document.follow(change.key).nodes;
  if (nodes.size() < 4 || nodes[2].find("type")) return;
  Words known;
  std::string_view name;
  for (const auto& [key, effect] : nodes[1].entries()) {
    if (effect.id() == nodes[2].id()) name = key.text();
    if (effect.find("type")) known.push_back(key.text());
  }
  if (nodes[2].mark().line != override_line || known.empty()) return;
  throw yaml::MarkedError(mark, no_such_effect(name, known));
}

}  // namespace

std::vector<std::uint32_t> write_overrides(yaml::Document& document,
                                           const std::vector<Override>& overrides) {
  std::vector<std::uint32_t> components;
  for (std::uint32_t i = 0; i < overrides.size(); ++i) {
    const Override& change = overrides[i];
    const yaml::Mark mark{override_line, i};
    if (change.key.empty() || change.key.ends_with('.')) {
      throw yaml::MarkedError(mark, "expected a dotted key, such as effects.torch.radius");
    }
    try {
      if (sets_component(document, change)) {
        components.push_back(i);
        continue;
      }
      std::erase_if(components,
                    [&](auto c) { return overrides[c].key.starts_with(change.key + '.'); });
      // The shell has eaten the quotes that keep a colour from being a comment.
      document.set(change.key,
                   change.value.starts_with('#') ? "'" + change.value + "'" : change.value, mark);
    } catch (const yaml::MarkedError& error) {
      throw yaml::MarkedError(mark, error.what());
    }
  }
  for (std::uint32_t i = 0; i < overrides.size(); ++i) {
    require_known_effect(document, overrides[i], {override_line, i});
  }
  return components;
}

void set_component(Scene& scene, const Override& change, std::uint32_t index) {
  try {
    const yaml::Document key(change.key);
    const yaml::Document number(change.value);
    find_target(Value(key.root()), scene).read(Value(number.root()));
  } catch (const yaml::MarkedError& error) {
    throw yaml::MarkedError({override_line, index}, error.what());
  }
}

}  // namespace spotlit::io
