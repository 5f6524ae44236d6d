#include "shader/draw/report_target.hpp"

#include <algorithm>
#include <bit>

namespace spotlit::shader {

ReportTarget::ReportTarget(const gl::Context& context, int width, int height)
    : context_(context), width_(width), height_(height), framebuffer_(context), storage_(context) {
  const gl::Functions& gl = context.gl();
  context.check_texture_size(width, height);
  gl.BindRenderbuffer(GL_RENDERBUFFER, storage_.name());
  gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32UI, width, height);
  bound([&] {
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                               storage_.name());
  });
  context.check_errors("making the frame for the undefined-behaviour check");
}

void ReportTarget::bound(const std::function<void()>& work) const {
  const gl::Functions& gl = context_.gl();
  GLint previous = 0;
  gl.GetIntegerv(GL_FRAMEBUFFER_BINDING, &previous);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  gl.Enable(GL_SCISSOR_TEST);
  gl.Scissor(area_.x, area_.y, area_.width, area_.height);
  work();
  gl.Disable(GL_SCISSOR_TEST);
  gl.BindFramebuffer(GL_FRAMEBUFFER, previous);
}

void ReportTarget::begin(int side) {
  const int width = side > 0 ? std::min(side, width_) : width_;
  const int height = side > 0 ? std::min(side, height_) : height_;
  area_ = {(width_ - width) / 2, (height_ - height) / 2, width, height};
  bound([&] { context_.gl().ClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data()); });
}

void ReportTarget::add(const gl::CustomDraw& draw) const {
  context_.gl().Disable(GL_BLEND);
  bound([&] { draw.submit(); });
}

Probe ReportTarget::read() const {
  // A report takes 16 bytes, so they are fetched in bands that stay in the cache.
  constexpr int band_pixels = 1 << 16;
  const int band_rows = std::max(band_pixels / area_.width, 1);
  std::vector<std::array<GLuint, 4>> reports;
  Probe probe;
  for (int row = 0; row < area_.height; row += band_rows) {
    const int rows = std::min(band_rows, area_.height - row);
    reports.resize(std::size_t{1} * rows * area_.width);
    bound([&] {
      context_.gl().ReadPixels(area_.x, area_.y + row, area_.width, rows, GL_RGBA_INTEGER,
                               GL_UNSIGNED_INT, reports.data());
    });
    for (int i = 0; i < rows * area_.width; ++i) {
      const auto& report = reports[i];
      if (report[0] == 0 || probe.pixels++ > 0) continue;
      probe.site = static_cast<int>(report[0]) - 1;
      probe.values = {std::bit_cast<float>(report[1]), std::bit_cast<float>(report[2])};
      probe.x = area_.x + i % area_.width;
      probe.y = height_ - 1 - (area_.y + row + i / area_.width);
    }
  }
  context_.check_errors("checking for undefined behaviour");
  return probe;
}

}  // namespace spotlit::shader
