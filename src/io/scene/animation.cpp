#include "io/scene/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "scene/key_error.hpp"
#include "spotlit/limits.hpp"

namespace spotlit::io {
namespace {

using Key = Animation::Key;
using Track = Animation::Track;
using Numbers = decltype(Key::numbers);

Numbers numbers_in(const Target& target) {
  Numbers numbers{};
  std::ranges::transform(target.cells, numbers.begin(), [](const Target::Cell& cell) {
    return std::visit([](const auto* number) -> double { return *number; }, cell);
  });
  return numbers;
}

void store(const Target& target, const Numbers& numbers) {
  for (std::size_t i = 0; i < target.cells.size(); ++i) {
    if (auto* const* real = std::get_if<double*>(&target.cells[i])) {
      **real = numbers[i];
    } else {
      *std::get<int*>(target.cells[i]) = static_cast<int>(std::lround(numbers[i]));
    }
  }
}

/// The first key at or after the frame, or else the last.
const Key& key_ahead(const Track& track, int frame) {
  const auto next = std::ranges::lower_bound(track.keys, frame, {}, &Key::frame);
  return next == track.keys.end() ? track.keys.back() : *next;
}

void play(const Track& track, int frame) {
  const Key& next = key_ahead(track, frame);
  Numbers numbers = next.numbers;
  if (frame < next.frame && &next != track.keys.data()) {
    const Key& last = *(&next - 1);
    const double share = static_cast<double>(frame - last.frame) / (next.frame - last.frame);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = std::lerp(last.numbers[i], next.numbers[i], share);
    }
  }
  store(track.target, numbers);
}

std::vector<Key> read_keys(const Value& map, const Target& target) {
  std::vector<Key> keys;
  for (const yaml::Entry& entry : map.entries()) {
    // JSON puts every key in quotes, so this goes by the text.
    const std::string_view text = entry.key.text();
    int frame = -1;
    const bool whole = std::from_chars(text.begin(), text.end(), frame).ptr == text.end();
    if (!whole || frame < 0 || frame == std::numeric_limits<int>::max()) {
      Value(map, {entry.key, entry.key}).refuse_as_not("a frame's number, counted from 0");
    }
    target.read(Value(map, entry));
    keys.push_back({frame, numbers_in(target), entry.value.mark()});
  }
  if (keys.empty()) map.refuse("there must be at least one, such as {0: 10, 59: 80}");
  std::ranges::sort(keys, {}, &Key::frame);
  const auto twice = std::ranges::adjacent_find(keys, {}, &Key::frame);
  if (twice != keys.end()) map.refuse(fmt::format("frame {} has duplicate keys", twice->frame));
  return keys;
}

/// Whether an override gives one number of a track: with its key, or as a part of that key.
bool is_pinned(const Track& track, std::size_t number, const Override& change) {
  if (change.value == "null" || change.value == "~") return false;
  const bool is_one_part = track.target.cells.size() == 1 && std::isdigit(track.name.back()) != 0;
  return change.key == track.name || change.key == fmt::format("{}.{}", track.name, number) ||
         (is_one_part && change.key == track.name.substr(0, track.name.rfind('.')));
}

Track read_track(const Value& value, Scene& scene, const std::vector<Override>& overrides) {
  value.allow_only(track_keys());
  const Value name = value.required("target");
  Track track{std::string(name.node().text()), find_target(name, scene), {}};
  const Numbers given = numbers_in(track.target);
  track.keys = read_keys(value.required("keys"), track.target);
  for (const Override& change : overrides) {
    for (std::size_t i = 0; i < track.target.cells.size(); ++i) {
      if (!is_pinned(track, i, change)) continue;
      for (Key& key : track.keys) key.numbers[i] = given[i];
    }
  }
  return track;
}

/// A scene of only one thing, so that checking a key costs the same however large the real one is.
struct Alone {
  Scene scene;
  std::string_view prefix;  ///< Of the thing's keys in it.
};

/// The background and a vertex's tint have the same range.
Alone alone(const Color& tint, Scene empty) {
  empty.background = tint;
  return {std::move(empty), ""};
}

Alone alone(const Draw& draw, Scene empty) {
  empty.draws.emplace_back(draw).effect.clear();
  return {std::move(empty), "draws.0."};
}

Alone alone(const Mesh::Vertex& vertex, Scene empty) {
  empty.draws.push_back({.mesh = std::make_shared<Mesh>(Mesh{.vertices = {vertex}})});
  return {std::move(empty), "draws.0.mesh.vertices.0"};
}

Alone alone(const Effect& effect, Scene empty) {
  empty.effects["0"] = effect;
  return {std::move(empty), "effects.0."};
}

Alone alone(const Light& light, Scene empty) {
  empty.effects["0"] = Lighting{.lights = {light}};
  return {std::move(empty), "effects.0.lights.0."};
}

/// Whether such a value is allowed depends on the triangles around it, which Alone lacks.
bool reaches_far(const Track* track) {
  return std::ranges::any_of(numbers_in(track->target), [](double number) {
    return std::abs(number) > limits::coordinate / 2;
  });
}

/// Checks tracks that have one holder. Values between two valid keys are valid too.
void check_keys(const Scene& scene, const std::vector<const Track*>& tracks) {
  std::set<int> frames;
  for (const Track* track : tracks) {
    for (const Key& key : track->keys) frames.insert(key.frame);
  }
  for (const int frame : frames) {
    for (const Track* track : tracks) play(*track, frame);
    const auto [small, prefix] = std::visit(
        [&](const auto* holder) {
          return alone(*holder, {scene.width, scene.height});
        },
        tracks.front()->target.holder);
    try {
      check(small);
      if (tracks.front()->target.mesh != nullptr && std::ranges::any_of(tracks, reaches_far)) {
        check(scene);
      }
    } catch (const KeyError& error) {
      const std::string_view key = error.key().substr(std::min(prefix.size(), error.key().size()));
      const auto match = std::ranges::find_if(
          tracks, [&](const Track* track) { return track->name.find(key) != std::string::npos; });
      const Track& culprit = match != tracks.end() ? **match : *tracks.front();
      throw yaml::MarkedError(key_ahead(culprit, frame).mark,
                              fmt::format("animate: {} at frame {}{}", culprit.name, frame,
                                          error.what() + error.key().size()));
    }
  }
}

}  // namespace

bool is_within(std::string_view inner, std::string_view outer) {
  return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '.');
}

Animation::Animation(const Value& root, Scene& scene, const std::vector<Override>& overrides) {
  if (const auto list = root.find("animate")) {
    std::set<Target::Cell> taken;
    list->for_each_item([&](const Value& item, std::size_t) {
      const Track& track = tracks_.emplace_back(read_track(item, scene, overrides));
      for (const Target::Cell& cell : track.target.cells) {
        if (taken.insert(cell).second) continue;
        item.required("target").refuse(in_quotes(track.name) + " is already animated");
      }
      play(track, 0);
      frame_count_ = std::max(frame_count_, track.keys.back().frame + 1);
    });
  }
  if (const auto frames = root.find("frames")) {
    frame_count_ = frames->whole_number();
    if (frame_count_ < 1) frames->refuse_as_not("at least 1");
  }
  std::map<Target::Holder, std::vector<const Track*>> by_holder;
  for (const Track& track : tracks_) {
    by_holder[track.target.holder].push_back(&track);
    if (track.target.mesh != nullptr) meshes_[track.target.mesh] = *track.target.mesh;
  }
  for (const auto& group : by_holder) check_keys(scene, group.second);
  seek(0);
}

bool Animation::moves(std::string_view key) const {
  return std::ranges::any_of(tracks_,
                             [key](const Track& track) { return is_within(track.name, key); });
}

void Animation::seek(int frame) {
  for (const Track& track : tracks_) play(track, frame);
  for (const auto& [place, mesh] : meshes_) *place = std::make_shared<Mesh>(*mesh);
}

}  // namespace spotlit::io
