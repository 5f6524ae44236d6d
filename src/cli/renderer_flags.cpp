#include "cli/renderer_flags.hpp"

#include "cli/command.hpp"
#include "cli/cpu_flags.hpp"
#include "cli/gl_flags.hpp"
#include "spotlit/error.hpp"

namespace spotlit::cli {

Choices<Backend> backend_choices() {
  return named({Backend::cpu, Backend::reference, Backend::gl});
}

void RendererFlags::declare(Options& options) {
  options.heading("Renderer");
  options.choice("--backend", options_.backend, backend_choices(), "What draws. Default: cpu");
  declare_cpu_flags(options, options_);
  declare_gl_flags(options, options_.gl);
}

RendererOptions RendererFlags::options() const {
  if (options_.backend != Backend::gl && asks_for_device(options_.gl)) {
    throw Error(ErrorKind::bad_input, "--device and --require-gpu need --backend gl");
  }
  RendererOptions result = options_;
  if (result.threads == 0) result.threads = available_threads();
  return result;
}

Renderer open_renderer(const RendererOptions& options) {
  Renderer renderer(options);
  if (options.backend == Backend::gl) complain("drawing with " + renderer.description());
  return renderer;
}

}  // namespace spotlit::cli
