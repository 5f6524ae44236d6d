#pragma once

#include "scene/zone.hpp"

namespace spotlit::cpu {

/// At least the cosine that a light's highlight raises to the shininess, anywhere on a patch of a
/// sprite with no normal map.
double highest_cosine(const shading::MaterialParameters<double>& material,
                      const shading::LightParameters<double>& light, const Patch& patch);

}  // namespace spotlit::cpu
