#pragma once

#include "gl/custom_draw.hpp"
#include "shader/draw/painter.hpp"

namespace spotlit::shader {

/// An unsigned integer framebuffer for a probe's reports. It is made and used while its context is
/// current.
class ReportTarget {
 public:
  ReportTarget(const gl::Context& context, int width, int height);

  [[nodiscard]] bool has_size(int width, int height) const {
    return width == width_ && height == height_;
  }

  /// Clears a square in the middle, or with a side of 0 everything, and confines the rest to that.
  void begin(int side);
  /// Draws with the program that is in force.
  void add(const gl::CustomDraw& draw) const;
  [[nodiscard]] Probe read() const;

 private:
  void bound(const std::function<void()>& work) const;

  const gl::Context& context_;
  int width_;
  int height_;
  Region area_{};  ///< From the bottom left.
  gl::FramebufferObject framebuffer_;
  gl::RenderbufferObject storage_;
};

}  // namespace spotlit::shader
