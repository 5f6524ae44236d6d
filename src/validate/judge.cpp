#include <fmt/core.h>

#include "scene/image_memory.hpp"
#include "scene/parallel.hpp"
#include "spotlit/renderer.hpp"
#include "spotlit/validate.hpp"
#include "validate/diagnosis/diagnosis.hpp"
#include "validate/diagnosis/drift.hpp"
#include "validate/filtering.hpp"
#include "validate/tally.hpp"
#include "validate/words.hpp"

namespace spotlit {
namespace {

using Clock = std::chrono::steady_clock;
using validation::pixel_count;

/// Bounds whose median is wider than this, in steps, prove too little.
constexpr int widest_useful_median = 16;
// The search for a cause may take this long, and as long as so many surveys on top.
constexpr std::chrono::seconds least_search_time{30};
constexpr int surveys_in_search_time = 10;

void decide(const Measurements& m, Case& result) {
  if (m.outside > 0) {
    result.verdict = Verdict::fail;
    result.summary =
        fmt::format("{} outside the bounds, by up to {} step{}", pixel_count(m.outside),
                    m.worst.excess, m.worst.excess == 1 ? "" : "s");
  } else if (m.drawn == 0) {
    result.verdict = Verdict::inconclusive;
    result.summary = "no drawn pixel was judged: nothing that the scene draws shows in the frame";
  } else if (m.bounds.median > widest_useful_median) {
    result.verdict = Verdict::inconclusive;
    result.summary =
        fmt::format("the bounds are too wide to tell: their median is {} steps, past {}",
                    m.bounds.median, widest_useful_median);
  } else {
    result.verdict = Verdict::pass;
    result.summary = "every pixel is within its bounds";
  }
}

void look_for_drift(const validation::Inquiry& inquiry, Case& result) {
  auto drift = validation::find_drift(inquiry.scene, inquiry.survey, inquiry.threads);
  if (!drift) return;
  result.verdict = Verdict::fail;
  result.summary = "no pixel is outside its bounds, but the mean errors show a misplaced light";
  result.causes.push_back(std::move(*drift));
  result.diagnosed = true;
}

void look_for_causes(const validation::Inquiry& inquiry, Case& result) {
  result.causes = validation::diagnose(inquiry);
  result.diagnosed = true;
  if (!result.causes.empty()) return;
  if (Clock::now() > inquiry.deadline) {
    result.notes.emplace_back("the search for a cause ran out of time before it tried everything");
  }
  const bounds::Model mediump(inquiry.scene, half_precision_allowances(inquiry.allowances));
  if (all_inside(mediump, inquiry.survey, inquiry)) {
    result.notes.emplace_back(
        "the errors are small enough for a mediump shader; if it is one, use the profile "
        "es-minimum");
  }
}

}  // namespace

std::string_view name_of(Profile profile) {
  return profile == Profile::desktop ? "desktop" : "es-minimum";
}

Case judge(const Scene& scene, ImageView picture, const JudgeOptions& options) {
  check(scene);
  check_view(picture);
  const int threads = threads_or_all(options.threads);
  if (picture.width != scene.width || picture.height != scene.height) {
    return validation::wrong_size(picture, scene.width, scene.height);
  }
  const Clock::time_point began = Clock::now();
  const validation::Subject subject{picture, bounds::allowances_of(options.profile), threads};
  auto [straight, survey, fringes] = validation::choose_filtering(scene, subject);

  Case result;
  const bool open = validation::filtering_is_open(scene);
  if (open && survey.measurements.outside == 0) {
    result.filtering = straight ? "straight" : "premultiplied";
  }
  if (fringes) result.warnings.push_back(*fringes);
  decide(result.measurements.emplace(survey.measurements), result);

  const Clock::time_point now = Clock::now();
  const validation::Inquiry inquiry{
      subject, straight ? *straight : scene, open, survey,
      now + least_search_time + surveys_in_search_time * (now - began)};
  if (result.passed() && options.profile == Profile::desktop) look_for_drift(inquiry, result);
  if (survey.measurements.outside > 0 && options.diagnose) look_for_causes(inquiry, result);
  result.pictures = std::make_shared<const Pictures>(std::move(survey.pictures));
  return result;
}

Result validate_gl(const std::vector<NamedScene>& scenes, const GlOptions& gl,
                   const JudgeOptions& options) {
  RendererOptions settings{
      .backend = Backend::gl, .threads = threads_or_all(options.threads), .gl = gl};
  settings.gl.software_fallback = false;
  Renderer renderer(settings);
  Result result;
  result.subject =
      gl.api == GlApi::desktop ? "the GL backend on OpenGL 3.3" : "the GL backend on OpenGL ES 3";
  result.renderer = renderer.description();
  result.profile = name_of(options.profile);
  for (const auto& [name, given] : scenes) {
    // The backend has no choice of filtering, so it is given none.
    Scene scene = given;
    scene.filtering = given.filtering.value_or(Filtering::premultiplied);
    result.cases.push_back(judge(scene, renderer.render(scene).view(), options));
    result.cases.back().name = name;
  }
  return result;
}

}  // namespace spotlit
