#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "io/scene/fields.hpp"
#include "yaml/document.hpp"

namespace spotlit::io {

/// A node that knows its dotted key, so that it can refuse itself. It points at its parent.
class Value {
 public:
  explicit Value(const yaml::Node& root) : node_(root) {}
  Value(const Value& map, const yaml::Entry& entry)
      : node_(entry.value), parent_(&map), key_(entry.key.text()) {}
  Value(const Value& list, const yaml::Node& item, std::size_t index)
      : node_(item), parent_(&list), index_(index) {}

  [[nodiscard]] const yaml::Node& node() const { return node_; }
  [[nodiscard]] std::string path() const;
  /// Written as `null` or `~`, which asks for the default. An empty value may be a slip instead.
  [[nodiscard]] bool is_unset() const { return node_.is_null() && !node_.text().empty(); }

  [[noreturn]] void refuse(std::string_view problem) const;
  /// "expected WHAT, not ...".
  [[noreturn]] void refuse_as_not(std::string_view what, std::string_view hint = {}) const;
  [[noreturn]] void refuse_key(const yaml::Node& key, const Words& known) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] int whole_number() const;
  [[nodiscard]] std::string_view text(std::string_view what) const;
  /// The index of its text among `words`.
  [[nodiscard]] std::size_t choice(const Words& words) const;
  /// Fills `numbers` from a list of just that many. `shape` is for the message: "[x, y]".
  void numbers(std::span<double> numbers, std::string_view shape) const;
  void whole_numbers(std::span<int> numbers, std::string_view shape) const;

  /// An empty value counts as an empty map or list.
  [[nodiscard]] std::vector<yaml::Entry> entries() const;
  void allow_only(const Words& keys) const;
  /// Nothing if the key is missing or unset.
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value required(std::string_view key) const;

  /// Calls visit(item, index).
  template <class Visit>
  void for_each_item(const Visit& visit) const {
    if (!node_.is_list() && !node_.is_null()) refuse_as_not("a list");
    std::size_t index = 0;
    node_.for_each_item([&](const yaml::Node& item) {
      visit(Value(*this, item, index), index);
      ++index;
    });
  }

 private:
  yaml::Node node_;
  const Value* parent_ = nullptr;
  std::string_view key_;
  std::optional<std::size_t> index_;
};

/// Users' text for a message: in quotes, on one line and of bounded length.
std::string in_quotes(std::string_view text);
/// "#rrggbb" or "#rrggbbaa", and nothing for any other text.
std::optional<Color> hex_color(std::string_view text);
/// The message for a name that is not among the effects, with the nearest that is.
std::string no_such_effect(std::string_view name, const Words& known);

void read(const Value& value, double& number);
void read(const Value& value, bool& flag);
void read(const Value& value, Vec2& vector);
void read(const Value& value, Vec3& vector);
void read(const Value& value, Color& color);
void read(const Value& value, Falloff& falloff);
void read(const Value& value, Region& region);
void read(const Value& value, Mesh::Vertex& vertex);

template <class Enum>
requires std::is_enum_v<Enum>
void read(const Value& value, Enum& choice) {
  static const Words words = words_of(Enum{});
  choice = static_cast<Enum>(value.choice(words));
}

template <class Type>
void read(const Value& value, std::optional<Type>& optional) {
  read(value, optional.emplace());
}

}  // namespace spotlit::io
