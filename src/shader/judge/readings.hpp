#pragma once

#include "shader/bind/variant.hpp"
#include "shader/judge/examiner.hpp"

namespace spotlit::shader {

/// One way in which the shader may be right.
struct Reading {
  Binding binding;
  Variant variant;
  Scene scene{};       ///< As the reference should draw it.
  bool usual = false;  ///< This one is likeliest before any picture is seen.
};

/// Every choice of what the scene leaves open, with the one that the pictures favour first.
/// `picture` is what the shader drew for the scene.
std::vector<Reading> ranked_readings(Examiner& examiner, const Scene& scene, const Binding& binding,
                                     ImageView picture);

/// A user's shader gets straight-alpha textures, so it most likely filters them that way.
Scene with_likely_filtering(Scene scene);

}  // namespace spotlit::shader
