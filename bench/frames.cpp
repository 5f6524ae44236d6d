// The full matrix. A name reads WORKLOAD/SIZE/BACKEND/THREADS, so --benchmark_filter can cut any
// slice of it.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <array>

#include "bench/timing.hpp"
#include "spotlit/bench.hpp"
#include "spotlit/error.hpp"

namespace spotlit::bench {
namespace {

std::vector<Workload> full_matrix() {
  std::vector<Workload> matrix;
  for (const std::string_view name : workload_names()) {
    if (!name.ends_with("_N")) matrix.push_back({std::string(name)});
  }
  constexpr std::array<std::array<int, 2>, 6> sizes{
      {{64, 64}, {257, 255}, {960, 640}, {1279, 719}, {3840, 2160}, {7680, 4320}}};
  for (const auto& [width, height] : sizes) {
    for (const char* name : {"spotlight", "blinn_phong", "normal_mapped_8_bilinear", "crowd"}) {
      matrix.push_back({name, width, height});
    }
  }
  matrix.push_back({"rectangles_1000"});
  for (int count = 1; count <= 100'000; count *= 10) {
    matrix.push_back({fmt::format("sprites_{}", count)});
    if (count <= 1000) matrix.push_back({fmt::format("lights_{}", count)});
  }
  return matrix;
}

std::vector<int> thread_counts() {
  std::vector<int> counts;
  for (int count = 1; count < available_threads(); count *= 2) counts.push_back(count);
  counts.push_back(available_threads());
  return counts;
}

/// Google Benchmark calls each case several times, and neighbours share their scene.
const Scene& scene_of(const Workload& workload) {
  static std::string name;
  static Scene scene;
  if (name != workload.name || scene.width != workload.width || scene.height != workload.height) {
    scene = make_scene(workload);
    name = workload.name;
  }
  return scene;
}

using Timed = std::function<void(benchmark::State&, const SampleLoop&)>;

void add_case(const Workload& workload, std::string_view backend, int threads, const Timed& timed) {
  const auto run = [=](benchmark::State& state) {
    try {
      timed(state, [&](const Sampler& sample) {
        while (state.KeepRunning()) state.SetIterationTime(sample() / 1000);
      });
    } catch (const Error& error) {
      return state.SkipWithError(error.what());
    }
    state.counters["pixels"] = {1.0 * workload.width * workload.height,
                                benchmark::Counter::kIsIterationInvariantRate};
  };
  const std::string name = fmt::format("{}/{}x{}/{}/threads:{}", workload.name, workload.width,
                                       workload.height, backend, threads);
  auto* added = benchmark::RegisterBenchmark(name.c_str(), run);
  added->UseManualTime()->Unit(benchmark::kMillisecond);
  // Each of these samples costs far more than the time that it reports.
  if (backend == "gl_throughput" || backend == "gl_readback") added->Iterations(5);
}

void add_backend(const Workload& workload, std::string_view backend, const RendererOptions& options,
                 Measure measure = Measure::frame) {
  add_case(workload, backend, options.threads,
           [=](benchmark::State& state, const SampleLoop& loop) {
             Contender contender(options);
             state.SetLabel(contender.description());
             contender.time(scene_of(workload), measure, loop);
           });
}

void add_workload(const Workload& workload, int threads) {
  add_case(workload, "memcpy", threads, [=](benchmark::State&, const SampleLoop& loop) {
    time_copy(workload.width, workload.height, threads, loop);
  });
  for (const Isa isa : available_isas()) {
    add_backend(workload, fmt::format("cpu_{}", name_of(isa)), {Backend::cpu, threads, isa});
  }
  add_backend(workload, "gl_latency", {Backend::gl, threads});
  add_backend(workload, "gl_throughput", {Backend::gl, threads}, Measure::throughput);
  add_backend(workload, "gl_readback", {Backend::gl, threads}, Measure::readback);
  if (threads == available_threads()) {
    add_backend(workload, "reference", {Backend::reference, threads});
  }
}

[[maybe_unused]] const bool frames_registered = [] {
  for (const Workload& workload : full_matrix()) {
    for (const int threads : thread_counts()) add_workload(workload, threads);
  }
  return true;
}();

}  // namespace
}  // namespace spotlit::bench
