#pragma once

#include "shader/draw/painter.hpp"

namespace spotlit::shader {

/// Throws ErrorKind::unavailable if one of the shader's loops does not end. The check bounds every
/// loop, so that it is safe to run where the shader itself is not.
void require_loops_to_end(const Shader& shader, Painter& painter, const Job& job);

std::int64_t pixels_drawn(Painter& painter, const Job& job);
bool draws_anything(Painter& painter, const Job& job);

/// Gathers what is undefined in a shader over several scenes, keeping each place's worst.
class UndefinedBehaviour {
 public:
  void examine(Painter& painter, const Job& job, const std::string& scene_name);

  /// In the order of their lines.
  [[nodiscard]] std::vector<Warning> warnings() const;
  /// Whether a mediump value passed what half precision holds.
  [[nodiscard]] bool overflows() const;

 private:
  struct Finding {
    double share;
    Warning warning;
  };
  void record(const glsl::Site& site, const Probe& probe, std::int64_t drawn,
              const std::string& scene_name);

  std::map<glsl::Site, Finding> findings_;
};

}  // namespace spotlit::shader
