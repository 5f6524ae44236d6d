#include "shader/draw/undefined.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace spotlit::shader {
namespace {

using SiteKind = glsl::Site::Kind;

/// A square of this side is probed first where it may settle the matter, and costs next to nothing.
constexpr int sample_side = 16;

bool has_loops(const glsl::Unit& unit) {
  return glsl::mentions(unit.tokens, "for") || glsl::mentions(unit.tokens, "while");
}

/// What is wrong, and then the example.
std::pair<std::string, std::string> describe(const glsl::Site& site, const Probe& probe) {
  const auto [a, b] = probe.values;
  const std::string& name = site.name;
  if (site.kind == SiteKind::output) {
    return {"the shader's output is NaN or infinite", std::isnan(a) ? "NaN" : "infinity"};
  }
  if (site.kind == SiteKind::loop) {
    return {"this loop does not end", fmt::format("{} turns", glsl::most_loop_turns)};
  }
  if (site.kind == SiteKind::range) {
    return {fmt::format("'{}' is mediump, and overflows half precision (65,504)", name),
            fmt::format("it needs {:g}", a)};
  }
  std::string example = fmt::format("{}({:g})", name, a);
  const char* when = a < 0 ? "of a negative number" : "of zero";
  if (name == "pow") {
    example = fmt::format("pow({:g}, {:g})", a, b);
    if (a == 0) when = "of zero with an exponent of zero or less";
  } else if (name == "smoothstep") {
    example = fmt::format("smoothstep({:g}, {:g}, x)", a, b);
    when = a == b ? "with equal edges" : "with its edges reversed";
  } else if (name == "clamp") {
    example = fmt::format("clamp(x, {:g}, {:g})", a, b);
    when = "with its minimum above its maximum";
  } else if (name == "normalize") {
    when = "of a zero vector";
  } else if (name == "asin" || name == "acos") {
    when = "of a number outside -1 to 1";
  }
  return {fmt::format("{} {} is undefined", name, when), example};
}

std::string id_of(const glsl::Site& site) {
  if (site.kind == SiteKind::output) return "not_finite";
  return site.kind == SiteKind::range ? "mediump_range" : "undefined_" + site.name;
}

}  // namespace

void require_loops_to_end(const Shader& shader, Painter& painter, const Job& job) {
  if (!has_loops(shader.stages.vertex) && !has_loops(shader.stages.fragment)) return;
  // A loop that is endless everywhere shows in a few pixels, and would take minutes in all of them.
  for (const int side : {sample_side, 0}) {
    const Probe probe = painter.probe(job, loops_only, side);
    if (probe.pixels == 0) continue;
    const glsl::Site& loop = painter.sites(job).at(probe.site);
    throw Error(ErrorKind::unavailable,
                fmt::format("{}:{}: the shader hangs: this loop was still running at the limit of "
                            "{} turns",
                            loop.file, loop.line, glsl::most_loop_turns));
  }
}

std::int64_t pixels_drawn(Painter& painter, const Job& job) {
  return painter.probe(job, every_pixel).pixels;
}

bool draws_anything(Painter& painter, const Job& job) {
  return painter.probe(job, every_pixel, sample_side).pixels > 0 || pixels_drawn(painter, job) > 0;
}

void UndefinedBehaviour::examine(Painter& painter, const Job& job, const std::string& scene_name) {
  const std::vector<glsl::Site>& sites = painter.sites(job);
  std::optional<std::int64_t> drawn;
  // A pixel reports one site at a time, so each site that turns up splits its range.
  std::vector<SiteRange> ranges{{0, static_cast<int>(sites.size())}};
  while (!ranges.empty()) {
    const auto [first, last] = ranges.back();
    ranges.pop_back();
    if (first == last) continue;
    Probe probe = painter.probe(job, {first, last});
    const int site = probe.site;
    if (probe.pixels == 0 || site < first || site >= last) continue;
    if (last - first > 1) probe = painter.probe(job, {site, site + 1});
    if (!drawn) drawn = pixels_drawn(painter, job);
    if (probe.pixels > 0) record(sites[site], probe, *drawn, scene_name);
    ranges.insert(ranges.end(), {{first, site}, {site + 1, last}});
  }
}

void UndefinedBehaviour::record(const glsl::Site& site, const Probe& probe, std::int64_t drawn,
                                const std::string& scene_name) {
  const double share =
      static_cast<double>(probe.pixels) / static_cast<double>(std::max(drawn, probe.pixels));
  const auto known = findings_.find(site);
  if (known != findings_.end() && known->second.share >= share) return;

  const auto [problem, example] = describe(site, probe);
  const std::string macro =
      site.macro_line > 0 ? fmt::format(" (in the macro used at line {})", site.macro_line) : "";
  const std::string text =
      fmt::format("{}{}, at {:.3g}% of the pixels drawn in '{}': {} at pixel ({}, {})", problem,
                  macro, 100 * share, scene_name, example, probe.x, probe.y);
  findings_[site] = {share, {id_of(site), text, site.file, site.line}};
}

std::vector<Warning> UndefinedBehaviour::warnings() const {
  std::vector<Warning> warnings;
  for (const auto& [site, finding] : findings_) {
    // One overflow spreads through the rest of its line.
    const Warning& warning = finding.warning;
    const bool repeats =
        site.kind == SiteKind::range && std::ranges::any_of(warnings, [&](const Warning& other) {
          return other.id == warning.id && other.line == warning.line;
        });
    if (!repeats) warnings.push_back(warning);
  }
  std::ranges::stable_sort(warnings, {},
                           [](const Warning& w) { return std::pair(w.line == 0, w.line); });
  return warnings;
}

bool UndefinedBehaviour::overflows() const {
  return std::ranges::any_of(findings_,
                             [](const auto& entry) { return entry.first.kind == SiteKind::range; });
}

}  // namespace spotlit::shader
