#include "io/scene/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "spotlit/spelling.hpp"

namespace spotlit::io {
namespace {

std::string description_of(const yaml::Node& node) {
  if (node.is_map()) return "a map";
  if (node.is_list()) return fmt::format("a list of {}", node.size());
  if (node.is_null()) return "nothing";
  return (node.is_quoted() ? "the text " : "") + in_quotes(node.text());
}

std::string listed(const Words& words, std::string_view last_link) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : last_link;
    text += words[i];
  }
  return text;
}

bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

constexpr std::string_view comma_hint = "; decimals take a point, not a comma";

}  // namespace

std::optional<Color> hex_color(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  std::uint32_t bits = 0;
  if (std::from_chars(text.begin() + 1, text.end(), bits, 16).ptr != text.end()) {
    return std::nullopt;
  }
  if (text.size() == 7) bits = bits << 8 | 255;
  const auto channel = [bits](int shift) { return (bits >> shift & 255) / 255.0; };
  return Color{channel(24), channel(16), channel(8), channel(0)};
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t length = std::min(text.size(), longest);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;  // Ends the character.
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' '; }, ' ');
  return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string no_such_effect(std::string_view name, const Words& known) {
  return "there is no effect named " + in_quotes(name) + suggestion(name, known);
}

std::string Value::path() const {
  if (parent_ == nullptr) return "";
  std::string path = parent_->path();
  if (!path.empty()) path += '.';
  return index_ ? path + std::to_string(*index_) : path.append(key_);
}

void Value::refuse(std::string_view problem) const {
  throw yaml::MarkedError(node_.mark(), (parent_ != nullptr ? path() + ": " : "").append(problem));
}

void Value::refuse_as_not(std::string_view what, std::string_view hint) const {
  refuse(fmt::format("expected {}, not {}{}", what, description_of(node_), hint));
}

void Value::refuse_key(const yaml::Node& key, const Words& known) const {
  std::string hint = suggestion(key.text(), known);
  // In {radius: 0,5} the 5 is a key, and in {radius:5} there is nothing else.
  if (is_made_of(key.text(), "0123456789")) hint = comma_hint;
  if (key.text().find(':') != std::string_view::npos) hint = "; put a space after the colon";
  if (hint.empty()) hint = "; the keys here are " + listed(known, " and ");
  Value(*this, {key, key}).refuse("unknown key" + hint);
}

double Value::number() const {
  const std::optional<double> number = node_.number();
  if (number && std::isfinite(*number)) return *number;
  if (number) refuse_as_not("a finite number");
  if (node_.is_quoted() || !is_made_of(node_.text(), "-0123456789,")) refuse_as_not("a number");
  refuse_as_not("a number", node_.text().find(',') != std::string_view::npos ? comma_hint : "");
}

int Value::whole_number() const {
  const double value = number();
  if (value != std::floor(value)) refuse_as_not("a whole number");
  if (std::abs(value) > std::numeric_limits<int>::max()) {
    refuse(fmt::format("{} is past the limit of {}", value, std::numeric_limits<int>::max()));
  }
  return static_cast<int>(value);
}

std::string_view Value::text(std::string_view what) const {
  if (node_.text().empty()) refuse_as_not(what);
  return node_.text();
}

std::size_t Value::choice(const Words& words) const {
  const auto found = std::ranges::find(words, node_.text());
  if (found == words.end()) refuse_as_not(listed(words, " or "), suggestion(node_.text(), words));
  return found - words.begin();
}

void Value::numbers(std::span<double> numbers, std::string_view shape) const {
  if (node_.size() != numbers.size()) refuse_as_not(shape);
  for_each_item([&](const Value& item, std::size_t i) { numbers[i] = item.number(); });
}

void Value::whole_numbers(std::span<int> numbers, std::string_view shape) const {
  if (node_.size() != numbers.size()) refuse_as_not(shape);
  for_each_item([&](const Value& item, std::size_t i) { numbers[i] = item.whole_number(); });
}

std::vector<yaml::Entry> Value::entries() const {
  if (!node_.is_map() && !node_.is_null()) refuse_as_not("a map of keys and values");
  return node_.entries();
}

void Value::allow_only(const Words& keys) const {
  for (const yaml::Entry& entry : entries()) {
    if (std::ranges::find(keys, entry.key.text()) == keys.end()) refuse_key(entry.key, keys);
  }
}

std::optional<Value> Value::find(std::string_view key) const {
  for (const yaml::Entry& entry : entries()) {
    const Value value(*this, entry);
    if (value.key_ == key && !value.is_unset()) return value;
  }
  return std::nullopt;
}

Value Value::required(std::string_view key) const {
  const std::optional<Value> value = find(key);
  if (!value) refuse(fmt::format("the key '{}' is required", key));
  return *value;
}

void read(const Value& value, double& number) { number = value.number(); }

void read(const Value& value, bool& flag) {
  const std::optional<bool> given = value.node().boolean();
  if (!given) value.refuse_as_not("true or false");
  flag = *given;
}

void read(const Value& value, Vec2& vector) {
  std::array<double, 2> n{};
  value.numbers(n, "[x, y]");
  vector = {n[0], n[1]};
}

void read(const Value& value, Vec3& vector) {
  std::array<double, 3> n{};
  value.numbers(n, "[x, y, z]");
  vector = {n[0], n[1], n[2]};
}

void read(const Value& value, Color& color) {
  constexpr std::string_view forms = "a number, [r, g, b], [r, g, b, a] or \"#rrggbb[aa]\"";
  const yaml::Node& node = value.node();
  if (node.is_list()) {
    std::array<double, 4> n{0, 0, 0, 1};
    value.numbers(std::span(n).first(node.size() == 3 ? 3 : 4), forms);
    color = {n[0], n[1], n[2], n[3]};
  } else if (node.number()) {
    color = grey(value.number());
  } else if (const auto parsed = hex_color(node.text())) {
    color = *parsed;
  } else {
    value.refuse_as_not(forms, node.is_null() ? "; without quotes, # starts a comment" : "");
  }
}

void read(const Value& value, Falloff& falloff) {
  std::array<double, 3> n{};
  value.numbers(n, "[constant, linear, quadratic]");
  falloff = {n[0], n[1], n[2]};
}

void read(const Value& value, Region& region) {
  std::array<int, 4> n{};
  value.whole_numbers(n, "[x, y, width, height]");
  region = {n[0], n[1], n[2], n[3]};
}

void read(const Value& value, Mesh::Vertex& vertex) {
  std::array<double, 4> n{};
  value.numbers(n, "[x, y, u, v]");
  vertex = {{n[0], n[1]}, {n[2], n[3]}};
}

}  // namespace spotlit::io
