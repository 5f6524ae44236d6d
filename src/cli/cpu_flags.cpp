#include "cli/cpu_flags.hpp"

#include "spotlit/limits.hpp"

namespace spotlit::cli {

Choices<Isa> isa_choices() { return named({Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon}); }

void declare_threads_flag(Options& options, int& threads) {
  options.call(
      "--threads", "N", "Default: one for each core that the process may use",
      [&threads](const std::string& text) { threads = number_within(text, 0, limits::threads); });
}

void declare_cpu_flags(Options& options, RendererOptions& renderer) {
  declare_threads_flag(options, renderer.threads);
  options.choice("--isa", renderer.isa, isa_choices(),
                 "The instruction set. Default: the fastest here");
  options.flag("--no-shortcuts", renderer.shortcuts,
               "Compute everything for every pixel; the bytes are the same", false);
}

}  // namespace spotlit::cli
