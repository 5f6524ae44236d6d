// A verdict on a picture from GL that is already in memory, on every available core. One from the
// `cpu` backend would flatter a diagnosis, which skips the pixels that equal its own.

#include "spotlit/validate.hpp"

#include <benchmark/benchmark.h>

#include "spotlit/bench.hpp"
#include "spotlit/error.hpp"

namespace spotlit {
namespace {

enum class Planted { nothing, shininess, unexplained };

Image picture_with(Planted fault, Scene scene) {
  if (fault == Planted::shininess) std::get<Lighting>(scene.effects.begin()->second).shininess = 16;
  Image picture = Renderer({.backend = Backend::gl}).render(scene);
  // No change to the scene makes stripes, so the search has to try everything.
  for (int y = 0; fault == Planted::unexplained && y < picture.height(); y += 7) {
    for (int x = 0; x < picture.width(); ++x) picture.mutable_view().at(x, y)[1] ^= 16;
  }
  return picture;
}

void validate(benchmark::State& state, const char* workload, Planted fault) {
  const Scene scene = make_scene({workload});
  Image picture;
  try {
    picture = picture_with(fault, scene);
  } catch (const Error& error) {
    return state.SkipWithError(error.what());
  }
  while (state.KeepRunning()) {
    const Case judged = judge(scene, picture.view());
    if (judged.passed() != (fault == Planted::nothing) ||
        judged.causes.empty() == (fault == Planted::shininess)) {
      state.SkipWithError("the verdict or its cause is wrong");
    }
  }
}

void in_real_time(benchmark::internal::Benchmark* timed) {
  timed->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(validate, pass_spotlight, "spotlight", Planted::nothing)->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, pass_blinn_phong, "blinn_phong", Planted::nothing)->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, pass_8_lights, "normal_mapped_8_bilinear", Planted::nothing)
    ->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, pass_crowd, "crowd", Planted::nothing)->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, diagnose_blinn_phong, "blinn_phong", Planted::shininess)
    ->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, diagnose_8_lights, "normal_mapped_8_bilinear", Planted::shininess)
    ->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, diagnose_crowd, "crowd", Planted::shininess)->Apply(in_real_time);
BENCHMARK_CAPTURE(validate, diagnose_unexplained, "crowd", Planted::unexplained)
    ->Apply(in_real_time);

}  // namespace
}  // namespace spotlit
