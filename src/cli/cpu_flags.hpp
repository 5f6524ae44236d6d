#pragma once

#include "cli/options.hpp"
#include "spotlit/renderer.hpp"

namespace spotlit::cli {

Choices<Isa> isa_choices();

/// --threads.
void declare_threads_flag(Options& options, int& threads);
/// --threads, --isa and --no-shortcuts.
void declare_cpu_flags(Options& options, RendererOptions& renderer);

}  // namespace spotlit::cli
