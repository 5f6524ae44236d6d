#include <algorithm>
#include <charconv>
#include <limits>
#include <unordered_set>

#include "yaml/document.hpp"

namespace spotlit::yaml {
namespace {

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

std::optional<double> magnitude_of(std::string_view text) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (text.empty() || text.front() == '-' || text.starts_with("0x-")) return std::nullopt;
  const char* end = text.data() + text.size();
  double value = 0;
  const auto result = text.starts_with("0x")
                          ? std::from_chars(text.data() + 2, end, value, std::chars_format::hex)
                          : std::from_chars(text.data(), end, value);
  if (result.ptr == end && result.ec == std::errc()) return value;
  if (result.ptr == end && result.ec == std::errc::result_out_of_range) {
    return text.find('-') == std::string_view::npos ? infinity : 0;
  }
  if (is_among(text, {".inf", ".Inf", ".INF"})) return infinity;
  if (is_among(text, {".nan", ".NaN", ".NAN"})) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

/// Keeps the first entry with each key.
void drop_repeats(std::vector<Entry>& entries) {
  constexpr std::size_t few = 32;
  std::unordered_set<std::string_view> seen;
  auto kept = entries.begin();
  for (const Entry& entry : entries) {
    const std::string_view key = entry.key.text();
    const bool fresh = entries.size() > few
                           ? seen.insert(key).second
                           : std::none_of(entries.begin(), kept, [&](const Entry& earlier) {
                               return earlier.key.text() == key;
                             });
    if (fresh) *kept++ = entry;
  }
  entries.erase(kept, entries.end());
}

}  // namespace

Node::Node(const Tape& tape, Tape::Offset offset) : Node(tape, offset, tape.read(offset)) {}

bool Node::is_null() const {
  return record_.kind == Kind::plain && is_among(text(), {"", "~", "null", "Null", "NULL"});
}

std::optional<double> Node::number() const {
  if (record_.kind != Kind::plain) return std::nullopt;
  const bool negative = text().starts_with('-');
  const auto magnitude = magnitude_of(text().substr(negative || text().starts_with('+') ? 1 : 0));
  return magnitude && negative ? -*magnitude : magnitude;
}

std::optional<bool> Node::boolean() const {
  if (record_.kind != Kind::plain) return std::nullopt;
  if (is_among(text(), {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) {
    return true;
  }
  if (is_among(text(), {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) {
    return false;
  }
  return std::nullopt;
}

std::vector<Node> Node::items() const {
  std::vector<Node> result;
  result.reserve(size());
  for_each_item([&](const Node& item) { result.push_back(item); });
  return result;
}

std::optional<Node> Node::add_own_entries(std::vector<Entry>& entries) const {
  std::optional<Node> merged;
  std::optional<Node> key;
  for_each_child([&](const Node& child) {
    if (!key) {
      key = child;
      return;
    }
    if (key->record_.kind == Kind::merge) {
      merged = child;
    } else {
      entries.push_back({*key, child});
    }
    key.reset();
  });
  return merged;
}

std::vector<Entry> Node::entries() const {
  std::vector<Entry> result;
  if (!is_map()) return result;
  result.reserve(record_.count / 2);
  const std::optional<Node> merged = add_own_entries(result);
  if (!merged) return result;
  // Taking each source once keeps merges of merges from multiplying the work.
  std::unordered_set<Tape::Offset> taken;
  const auto take = [&](const auto& self, const Node& source) -> void {
    if (!taken.insert(source.id()).second) return;
    source.for_each_item([&](const Node& item) { self(self, item); });
    if (!source.is_map()) return;
    if (const auto further = source.add_own_entries(result)) self(self, *further);
  };
  take(take, *merged);
  drop_repeats(result);
  return result;
}

std::optional<Node> Node::find(std::string_view key) const {
  for (const Entry& entry : entries()) {
    if (entry.key.text() == key) return entry.value;
  }
  return std::nullopt;
}

}  // namespace spotlit::yaml
