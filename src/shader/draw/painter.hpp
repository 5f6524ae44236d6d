#pragma once

#include <array>
#include <cstdint>

#include "gl/backend.hpp"
#include "glsl/checks.hpp"
#include "shader/bind/job.hpp"

namespace spotlit::shader {

enum class Precision { as_written, highp };

/// The sites that a probe tests, by number: `last` is not among them. See checks.glsl.
struct SiteRange {
  int first;
  int last;
};
inline constexpr SiteRange every_pixel{0, 0};   ///< Each pixel that is drawn reports.
inline constexpr SiteRange loops_only{-2, -1};  ///< Holds no site, but endless loops always report.

/// What the shader reported when it was run with checks.
struct Probe {
  std::int64_t pixels = 0;
  // The rest is from the first of those, counted from the bottom left.
  int site = 0;
  std::array<float, 2> values{};
  int x = 0;
  int y = 0;
};

/// Runs one user's shader on one GL device. This header has no GL types.
class Painter {
 public:
  virtual ~Painter() = default;

  virtual gl::Pipeline& pipeline() = 0;
  /// Sets how the pipeline draws the job's scene, until the next call.
  virtual void use(const Job& job, Precision precision) = 0;
  /// What a probe of this job can test.
  virtual const std::vector<glsl::Site>& sites(const Job& job) = 0;
  /// Covers a square in the middle of the frame, or with a side of 0 all of it.
  virtual Probe probe(const Job& job, SiteRange sites, int side = 0) = 0;
};

/// Compiles the shader, which must outlive the painter.
std::unique_ptr<Painter> make_painter(const Shader& shader, const RendererOptions& options);

/// Tells the options' watchdog that the driver is at work, for as long as this lives.
class DriverWork {
 public:
  explicit DriverWork(const Shader& shader) : shader_(shader) { announce(shader, true); }
  DriverWork(const DriverWork&) = delete;
  DriverWork& operator=(const DriverWork&) = delete;
  ~DriverWork() { announce(shader_, false); }

  static void announce(const Shader& shader, bool busy) {
    if (shader.options.on_driver) shader.options.on_driver(busy);
  }

 private:
  const Shader& shader_;
};

}  // namespace spotlit::shader
