#include "spotlit/bench.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "cli/command.hpp"
#include "cli/cpu_flags.hpp"
#include "cli/gl_flags.hpp"
#include "cli/renderer_flags.hpp"
#include "cli/scene_flags.hpp"
#include "cli/shader_flags.hpp"
#include "spotlit/error.hpp"
#include "spotlit/file.hpp"
#include "spotlit/limits.hpp"

namespace spotlit::cli {
namespace {

/// An option that takes values separated by commas, and may be repeated.
template <class Value, class Parse>
void add_list(Options& options, const char* name, const char* value_name, const std::string& help,
              std::vector<Value>& values, Parse parse) {
  const auto store = [&values, parse](const std::string& text) {
    std::istringstream items(text + ',');
    for (std::string item; std::getline(items, item, ',');) values.push_back(parse(item));
  };
  options.call(name, value_name, help, store).repeatable();
}

std::pair<int, int> parse_frame_size(const std::string& text) {
  const std::size_t cross = text.find('x');
  if (cross == std::string::npos) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a size such as 1920x1080", text));
  }
  return {number_within(text.substr(0, cross), 1, limits::image_side),
          number_within(text.substr(cross + 1), 1, limits::image_side)};
}

/// Shows on a terminal what is being timed, and wipes that afterwards.
class TimingNotice {
 public:
  explicit TimingNotice(const std::string& name) { show("timing " + name); }
  TimingNotice(const TimingNotice&) = delete;
  TimingNotice& operator=(const TimingNotice&) = delete;
  ~TimingNotice() { show(""); }

 private:
  static void show(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\r%s\033[K", text.c_str());
  }
};

class BenchCommand : public Command {
 public:
  void declare(Options& options) override {
    scene_.declare(options);
    declare_workload_flags(options);
    declare_backend_flags(options);
    shader_.declare(options);
    options.heading("Results");
    options.flag("--json", json_, "Print JSON in place of the table");
    options.add("--chart", "FILE.svg", chart_, "Also save a bar chart");
    options.add("--baseline", "FILE.json", baseline_,
                "Exit with 1 if slower than this earlier run");
    options.call("--max-slowdown", "PERCENT", "What --baseline lets pass. Default: 10",
                 [this](const std::string& text) { slack_ = number_within(text, 0.0, 1e6) / 100; });
  }

  Status run() override {
    check_flags();
    shader_.start();
    const std::vector<BenchResult> baseline = read_baseline();
    std::vector<BenchResult> results = time_everything();
    const int matched = compare_with_baseline(results, baseline, slack_);
    print(json_ ? bench_json(results) : bench_table(results));
    if (!chart_.empty()) write_file(chart_, bench_chart(results));
    return verdict(results, matched);
  }

 private:
  void declare_workload_flags(Options& options) {
    options.heading("Built-in workloads, in place of a scene");
    std::string names;
    for (const std::string_view name : workload_names()) names.append(" ").append(name);
    add_list(options, "--workload", "NAME,...", "Default: a short matrix. Any of" + names,
             workloads_, [](const std::string& name) {
               make_scene({name, 1, 1});  // A wrong name is refused before any timing.
               return name;
             });
    add_list(options, "--size", "WxH,...", "Default: 1920x1080", sizes_, parse_frame_size);
    options.add("--seed", "N", seed_, "Any but 0 varies the textures, lights and parameters");
  }

  void declare_backend_flags(Options& options) {
    options.heading("Backends");
    add_list(options, "--backend", "cpu|reference|gl,...", "Default: cpu,gl", backends_,
             [](const std::string& text) { return choose(text, backend_choices()); });
    add_list(options, "--threads", "N,...", "For llvmpipe too. Default: one for each core",
             threads_,
             [](const std::string& text) { return number_within(text, 0, limits::threads); });
    add_list(options, "--isa", "sse2|avx2|avx512|neon,...", "Default: the fastest here",
             options_.isas, [](const std::string& text) { return choose(text, isa_choices()); });
    options.flag("--no-shortcuts", options_.shortcuts, "Time cpu without its shortcuts", false);
    declare_gl_flags(options, options_.gl);
    options.call(
        "--seconds", "S", "Time for each backend on each scene. Default: 0.25",
        [this](const std::string& text) { options_.seconds = number_within(text, 0.0, 3600.0); });
  }

  void check_flags() {
    if (!backends_.empty()) options_.backends = backends_;
    const auto refuse = [](const char* problem) { throw Error(ErrorKind::bad_input, problem); };
    if (!scene_.path.empty() && (!workloads_.empty() || !sizes_.empty() || seed_ != 0)) {
      refuse("--workload, --size and --seed do not apply to a scene file");
    }
    if (scene_.path.empty() && !scene_.overrides.empty()) refuse("--set needs a scene file");
    if (!chart_.empty() && chart_.extension() != ".svg") {
      refuse("--chart takes a name that ends in .svg");
    }
    if (std::ranges::count(options_.backends, Backend::gl) == 0 &&
        (asks_for_device(options_.gl) || shader_.given())) {
      refuse("--device, --require-gpu and --shader need --backend gl");
    }
  }

  [[nodiscard]] std::vector<BenchResult> read_baseline() const {
    if (baseline_.empty()) return {};
    constexpr std::size_t most_bytes = std::size_t{16} << 20;
    const std::string json = read_file(baseline_, most_bytes);
    try {
      return parse_bench_json(json);
    } catch (const Error& error) {
      throw Error(error.kind(), fmt::format("{}: {}", baseline_.string(), error.what()));
    }
  }

  [[nodiscard]] std::vector<Workload> chosen_workloads() const {
    std::vector<Workload> base = workloads_.empty() ? short_matrix() : std::vector<Workload>{};
    for (const std::string& name : workloads_) base.push_back({name});
    for (Workload& workload : base) workload.seed = seed_;
    if (sizes_.empty()) return base;
    std::vector<Workload> sized;
    for (const auto& [width, height] : sizes_) {
      for (const Workload& workload : base) {
        // The matrix's rows at other sizes would now be repeats.
        if (workload.width != Workload{}.width) continue;
        sized.push_back({workload.name, width, height, workload.seed});
      }
    }
    return sized;
  }

  /// The other backends are worth timing only on a scene that gives the shader's picture.
  std::vector<BenchResult> time_shader(Bench& bench, const std::string& name, const Scene& scene) {
    const Shader& shader = *options_.gl.shader;
    print_warnings(shader, scene);
    if (const auto matching = matching_scene(shader, scene, options_.gl)) {
      return bench.run(name, *matching);
    }
    if (!backends_.empty()) return bench.run(name, with_shader_values(shader, scene));
    complain("the shader's picture is not the scene's, so only gl is timed");
    BenchOptions alone = options_;
    alone.backends = {Backend::gl};
    return Bench(alone).run(name, scene);
  }

  [[nodiscard]] Bench open_bench() const {
    try {
      return Bench(options_);
    } catch (const Error& error) {
      const bool gl_unasked = backends_.empty() && options_.isas.empty() && !shader_.given();
      if (error.kind() != ErrorKind::unavailable || !gl_unasked) throw;
      throw Error(error.kind(), fmt::format("{}. --backend cpu runs without GL", error.what()));
    }
  }

  std::vector<BenchResult> time_everything() {
    std::optional<SceneFile> file;
    if (!scene_.path.empty()) file = scene_.load();
    options_.gl.shader = shader_.load(file ? &*file : nullptr);
    if (options_.gl.shader && workloads_.empty()) workloads_ = {"copy"};  // An unlit picture.
    std::vector<BenchResult> results;
    for (const int threads : threads_.empty() ? std::vector{0} : threads_) {
      options_.threads = threads;
      Bench bench = open_bench();
      const auto time = [&](const std::string& name, const Scene& scene) {
        const TimingNotice notice(name);
        std::ranges::move(
            options_.gl.shader ? time_shader(bench, name, scene) : bench.run(name, scene),
            std::back_inserter(results));
      };
      if (file) {
        time(scene_.path.filename().string(), file->scene());
        continue;
      }
      for (const Workload& each : chosen_workloads()) {
        const std::string name = shader_.given() && each.name == "copy" ? "shader" : each.name;
        time(seed_ == 0 ? name : fmt::format("{}#{}", name, seed_), make_scene(each));
      }
    }
    return results;
  }

  [[nodiscard]] Status verdict(const std::vector<BenchResult>& results, int matched) const {
    Status status = Status::done;
    if (!baseline_.empty() && matched < std::ssize(results)) {
      complain(
          fmt::format("{} of {} results have no counterpart in {} (the scene, size, backend, "
                      "instruction set and threads must match)",
                      std::ssize(results) - matched, results.size(), baseline_.string()));
      if (matched == 0) status = Status::not_run;
    }
    if (std::ranges::any_of(results, &BenchResult::regressed)) {
      complain(fmt::format("slower than {} by over {:g}%", baseline_.string(), slack_ * 100));
      status = Status::failed;
    }
    if (std::ranges::any_of(results, &BenchResult::pictures_differ)) {
      complain("the backends drew different pictures; 'spotlit validate' can say why");
      status = Status::failed;
    }
    return status;
  }

  SceneFlags scene_;
  ShaderFlags shader_;
  std::vector<std::string> workloads_;
  std::vector<std::pair<int, int>> sizes_;
  int seed_ = 0;
  std::vector<Backend> backends_;
  std::vector<int> threads_;
  BenchOptions options_;
  bool json_ = false;
  std::filesystem::path chart_;
  std::filesystem::path baseline_;
  double slack_ = 0.1;
};

const Registration<BenchCommand> bench_registration({
    "bench",
    "Time the backends side by side",
    R"(  spotlit bench
  spotlit bench scene.yaml --backend cpu --json
  spotlit bench --workload crowd,lights_100 --size 1280x720 --threads 1,2 --chart chart.svg
  spotlit bench --json > before.json; spotlit bench --baseline before.json)",
});

}  // namespace
}  // namespace spotlit::cli
