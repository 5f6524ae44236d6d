#pragma once

#include "cli/options.hpp"
#include "spotlit/gl.hpp"

namespace spotlit::cli {

/// --device, --require-gpu and --api.
void declare_gl_flags(Options& options, GlOptions& gl);

/// Whether --device or --require-gpu was given.
inline bool asks_for_device(const GlOptions& gl) { return gl.require_gpu || !gl.device.empty(); }

}  // namespace spotlit::cli
