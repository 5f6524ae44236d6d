#include "shader/sweep/amendments.hpp"

#include <algorithm>
#include <cmath>

#include "shader/sweep/literals.hpp"
#include "shader/sweep/suite.hpp"

namespace spotlit::shader {
namespace {

/// The few other sizes in the source that are nearest to this one, if they are near.
Numbers sizes_near(double size, const Literals& literals) {
  constexpr double near_share = 0.05;
  constexpr std::size_t most_sizes = 4;
  Numbers near = literals.sizes;
  std::erase_if(near, [&](double other) {
    return other == size || other == 0 || !is_within(near_share, size, other);
  });
  std::ranges::sort(near, {}, [&](double other) { return std::abs(other - size); });
  near.resize(std::min(near.size(), most_sizes));
  return near;
}

/// Probes cannot tell a constant of 1.003 from a 1 that the source also has, or from a default.
void add_near_literals(std::vector<Amendment>& all, const std::string& key, const Numbers& value,
                       const Literals& literals) {
  // A grey is wrong in all three channels at once, and a colour's alpha does not count.
  const bool grey = value.size() == 4 && value[0] == value[1] && value[1] == value[2];
  const std::size_t components = std::min<std::size_t>(value.size(), grey ? 1 : 3);
  for (std::size_t c = 0; c < components; ++c) {
    for (const double other : sizes_near(std::abs(value[c]), literals)) {
      all.push_back({[=](Model& model) {
        Numbers changed = value_of(model.constants, key);
        if (changed.empty()) changed = value;
        changed[c] = std::copysign(other, value[c]);
        model.set_fitted(key, grey ? Numbers{other} : changed);
      }});
    }
  }
}

}  // namespace

std::vector<Amendment> amendments_to(const Model& model, const Shader& shader) {
  const Canvas probed = probe_canvas(shader, model.constants);
  const Effect usual = with_frame_defaults(model.constants, probed.width, probed.height);
  const auto is_open = [&](const char* key) {
    return is_key_of(usual, key) && is_constant(shader, usual, key);
  };
  std::vector<Amendment> all;
  for (const char* key : switch_keys) {
    if (!is_open(key)) continue;
    all.push_back({[=](Model& changed) { reverse_switch(changed.constants, key); }, true});
  }
  // These follow the frame by default, but may be constants that agreed with the probe by chance.
  for (const char* key : {"center", "radius", "feather", "aspect", "eye"}) {
    if (!is_open(key) || !value_of(model.constants, key).empty()) continue;
    all.push_back(
        {[key, value = value_of(usual, key)](Model& changed) { changed.set_fitted(key, value); }});
  }
  const double depth = sprite_depth(space_of(usual), probed);
  if (depth != 0) all.push_back({[=](Model& changed) { changed.depth_at_fitting = depth; }});
  all.push_back({[](Model& changed) { changed.filtering = Filtering::premultiplied; }});

  const Literals literals(shader);
  for (const std::string& key : main_constants(shader, usual)) {
    add_near_literals(all, key, value_of(usual, key), literals);
  }
  return all;
}

}  // namespace spotlit::shader
