#pragma once

#include "cli/options.hpp"
#include "spotlit/renderer.hpp"

namespace spotlit::cli {

Choices<Backend> backend_choices();

/// --backend with the CPU and GL flags, for the commands that draw with one renderer.
class RendererFlags {
 public:
  void declare(Options& options);

  /// Throws if the flags contradict each other. `threads` is never 0 in the result.
  [[nodiscard]] RendererOptions options() const;

 private:
  RendererOptions options_;
};

/// Also names a GL renderer on standard error, so that nobody takes software for a GPU.
Renderer open_renderer(const RendererOptions& options);

}  // namespace spotlit::cli
