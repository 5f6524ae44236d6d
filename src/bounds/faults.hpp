#pragma once

#include "bounds/blend.hpp"
#include "bounds/gain.hpp"
#include "bounds/quirks.hpp"
#include "scene/geometry.hpp"

// What Quirks do at the stages where they need more than a line. With no quirk, nothing changes.
namespace spotlit::bounds {

/// `white` is the value that the curve takes as 1.
void recolour(Channels& color, const Recolour& how, double white = 255);

shading::Tangents<double> tangents_with(const Quirks& quirks, const Draw& draw,
                                        const Triangle& triangle, Space space);

/// On a shader's output. `tinted` is the texel times the tint.
void spoil_fragment(const Quirks& quirks, const Channels& tinted, const Gain& gain, Source& source);

/// On a pixel of the finished frame.
void spoil_frame(const Quirks& quirks, const Allowances& allowances, Channels& frame);

}  // namespace spotlit::bounds
