#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/gl_flags.hpp"
#include "spotlit/error.hpp"
#include "spotlit/renderer.hpp"

namespace spotlit::cli {
namespace {

std::string describe_cpu() {
  const std::vector<Isa> isas = available_isas();
  std::string names;
  for (const Isa isa : isas) names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(isa));
  return fmt::format("CPU\n  instruction sets: {} (default)\n  threads: {}\n", names,
                     available_threads());
}

std::string describe_gl(GlApi api) {
  const std::vector<GlDevice> devices = gl_devices(api);
  std::string text = devices.empty() ? "  none\n" : "";
  for (const GlDevice& device : devices) {
    text += device.problem.empty()
                ? fmt::format("  {}: {}\n     {}, version {}\n", device.index, device.name,
                              device.software ? "software" : "hardware", device.version)
                : fmt::format("  {}: unusable: {}\n", device.index, device.problem);
  }
  const auto is_gpu = [](const GlDevice& d) { return d.problem.empty() && !d.software; };
  const std::string advice = std::ranges::any_of(devices, is_gpu) ? "" : gpu_driver_advice();
  return advice.empty() ? text : fmt::format("{}  note: {}\n", text, advice);
}

class DevicesCommand : public Command {
 public:
  void declare(Options& options) override { declare_gl_flags(options, gl_); }

  Status run() override {
    print(describe_cpu() + "GL devices\n");
    try {
      print(describe_gl(gl_.api));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unavailable) throw;
      print(fmt::format("  none: {}\n", error.what()));
    }
    if (asks_for_device(gl_)) {
      print(
          fmt::format("Chosen: {}\n", Renderer({.backend = Backend::gl, .gl = gl_}).description()));
    }
    return Status::done;
  }

 private:
  GlOptions gl_;
};

const Registration<DevicesCommand> devices_registration({
    "devices",
    "List the instruction sets and GL devices at hand",
    R"(  spotlit devices
  spotlit devices --require-gpu    # exits with 3 unless GL has a GPU)",
});

}  // namespace
}  // namespace spotlit::cli
