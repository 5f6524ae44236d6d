#include "shader/draw/painter.hpp"

namespace spotlit::shader {

std::unique_ptr<Painter> make_painter(const Shader& /*shader*/, const RendererOptions& options) {
  gl::make_rasterizer(options);  // Throws, and says why.
  return nullptr;
}

}  // namespace spotlit::shader
