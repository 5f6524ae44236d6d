#include "cli/verdict.hpp"

#include <fmt/core.h>

#include <set>

#include "cli/output_flags.hpp"
#include "spotlit/file.hpp"

namespace spotlit::cli {
namespace {

/// That of the first case with the most severe verdict.
void write_heat_map(const std::filesystem::path& path, const Result& result) {
  const Case* shown = nullptr;
  for (const Case& judged : result.cases) {
    if (judged.pictures && (shown == nullptr || judged.verdict > shown->verdict)) shown = &judged;
  }
  if (shown == nullptr) return complain("there is no heat map, because no pixels were compared");
  write_image(path, heat_map(*shown->pictures).view());
}

}  // namespace

void declare_profile_flag(Options& options, Profile& profile) {
  options.choice("--profile", profile, named({Profile::desktop, Profile::es_minimum}),
                 "The bounds of a desktop-class GPU (default), or the looser ones of the "
                 "least that OpenGL ES allows");
}

void VerdictOutput::declare(Options& options) {
  options.heading("Reports");
  options.flag("--json", json_, "Print the result as JSON");
  options.add("--junit", "FILE", junit_, "Also write JUnit XML, for CI");
  options.add("--report", "FILE.html", html_,
              "Also write one self-contained page with the pictures");
  options.add("--heat-map", "FILE.png", heat_map_, "Also write a picture of where pixels differ");
}

void VerdictOutput::protect(const std::vector<std::filesystem::path>& inputs) const {
  std::set<std::filesystem::path> taken;
  for (const std::filesystem::path& input : inputs) {
    if (!input.empty() && input != "-") taken.insert(place_of(input));
  }
  if (json_) taken.insert("-");
  for (const std::filesystem::path& output : {junit_, html_, heat_map_}) {
    if (output.empty() || taken.insert(output == "-" ? output : place_of(output)).second) continue;
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot write {}: it is an input or another report", output.string()));
  }
  if (!heat_map_.empty()) format_for(heat_map_);
}

Status VerdictOutput::finish(const Result& result) const {
  if (junit_ != "-" && html_ != "-" && heat_map_ != "-") {
    print(json_ ? json_report(result) : text_report(result));
  }
  if (!junit_.empty()) write_file(junit_, junit_report(result));
  if (!html_.empty()) write_file(html_, html_report(result));
  if (!heat_map_.empty()) write_heat_map(heat_map_, result);
  if (result.verdict() == Verdict::inconclusive) return Status::not_run;
  return result.passed() ? Status::done : Status::failed;
}

}  // namespace spotlit::cli
