#include "validate/diagnosis/diagnosis.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>

#include "spotlit/error.hpp"
#include "spotlit/renderer.hpp"
#include "validate/diagnosis/search.hpp"

namespace spotlit::validation {
namespace {

using Causes = std::vector<Cause>;

constexpr std::size_t most_causes = 3;
constexpr std::size_t most_frames = 4;
/// A smaller difference in cost is no reason to leave out a change that matches.
constexpr double least_cost_that_tells = 40;
// Ratios to the best score. Up to the first a change fits as well, and up to the second it may
// still come first if it has nothing outside.
constexpr double as_good = 1.15;
constexpr double nearly_as_good = 1.25;
// The shares of the cost that a first fault may leave, to be built on and to be told by itself.
constexpr double part_of_the_fault = 0.6;
constexpr double nearly_the_fault = 0.1;

bool explains(const Causes& causes) { return !causes.empty() && causes[0].unexplained == 0; }

bool is_blank(ImageView picture) {
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (std::memcmp(picture.pixels, picture.at(x, y), bytes_per_pixel) != 0) return false;
    }
  }
  return picture.width * picture.height > 1;
}

/// Empty where the `cpu` backend cannot draw the hypothesis.
Image cpu_picture(const Hypothesis& hypothesis, int threads) {
  if (hypothesis.quirks != bounds::Quirks{}) return {};
  try {
    return Renderer({.threads = threads}).render(hypothesis.scene);
  } catch (const Error&) {
    return {};  // A change may break a rule of scenes, as by leaving a region with no texture.
  }
}

/// Holds a search's candidates to their bounds over the whole frame.
class Confirmation {
 public:
  Confirmation(const Inquiry& inquiry, const Hypothesis& given, const Search& search)
      : inquiry_(inquiry),
        given_(given),
        search_(search),
        most_left_(static_cast<std::int64_t>(
            leftover_share * static_cast<double>(inquiry.survey.measurements.outside))) {}

  /// Those that match about equally well or, failing that, one that nearly does.
  [[nodiscard]] Causes of(Candidates candidates) const {
    Causes causes;
    double fits_as_well = 0;
    std::size_t frames = 0;
    for (Candidate& candidate : in_order(std::move(candidates))) {
      const bool explained = explains(causes);
      if (explained && (candidate.outside > 0 || candidate.cost > fits_as_well)) continue;
      if (repeats(candidate, causes) || ++frames > most_frames) continue;
      std::vector<Point> left = outside(candidate, most_found_);
      if (std::ssize(left) > most_found_) continue;
      if (causes.empty()) tighten(candidate, left);
      if (std::ssize(left) > (explained ? 0 : most_left_)) continue;
      if (!explained && left.empty()) {
        causes.clear();
        fits_as_well = as_good * candidate.score() + least_cost_that_tells;
      }
      if (left.empty() || causes.empty()) causes.push_back(candidate.cause(std::ssize(left)));
      if (causes.size() == most_causes) break;
    }
    return causes;
  }

  [[nodiscard]] std::vector<Point> outside(const Candidate& candidate, std::int64_t enough) const {
    const Hypothesis h = candidate.applied_to(given_);
    return find_outside(bounds::Model(h.scene, search_.allowances_for(candidate), h.quirks),
                        cpu_picture(h, inquiry_.threads).view(), inquiry_, enough);
  }

 private:
  /// By score, except that among close scores those with nothing outside so far come first.
  [[nodiscard]] Candidates in_order(Candidates candidates) const {
    std::erase_if(candidates, [&](const Candidate& c) { return !search_.survives(c); });
    keep_best(candidates, candidates.size());
    const double close = candidates.empty() ? 0 : nearly_as_good * candidates[0].score();
    std::stable_partition(candidates.begin(), candidates.end(),
                          [&](const Candidate& c) { return c.outside == 0 && c.score() <= close; });
    return candidates;
  }

  static bool repeats(const Candidate& candidate, const Causes& causes) {
    const Cause own = candidate.cause(0);
    return std::ranges::any_of(causes, [&](const Cause& c) {
      return c.unexplained == 0 && c.id == own.id && (c.id != "parameter" || c.key == own.key);
    });
  }

  /// The samples may have missed the few pixels that pin a hard edge.
  void tighten(Candidate& candidate, std::vector<Point>& left) const {
    for (int round = 0; round < 2 && !left.empty() && !candidate.refits.empty(); ++round) {
      Candidate again = candidate;
      search_.refine(again, left);
      if (!search_.survives(again) || again.cause(0).text == candidate.cause(0).text) return;
      std::vector<Point> now = outside(again, most_found_);
      if (now.size() >= left.size()) return;
      candidate = std::move(again);
      left = std::move(now);
    }
  }

  const Inquiry& inquiry_;
  const Hypothesis& given_;
  const Search& search_;
  std::int64_t most_left_;
  /// Past this a pass over the frame stops, at a point that depends on the threads.
  std::int64_t most_found_ = std::max<std::int64_t>(most_left_, 5000);
};

/// Looks for a second fault on top of `first`.
Causes two_faults(const Inquiry& inquiry, const Hypothesis& given, const Candidate& first,
                  PointPicker& picker) {
  if (picker.failing().empty()) return {};
  Search search(inquiry, given, first, picker);
  const Causes causes = Confirmation(inquiry, given, search).of(search.nearby());
  return explains(causes) ? causes : Causes{};
}

Causes search_for_causes(const Inquiry& inquiry) {
  const Hypothesis given{with_every_default(inquiry.scene)};
  PointPicker picker(inquiry.survey);
  Search search(inquiry, given, {}, picker);
  const Confirmation confirmation(inquiry, given, search);

  Candidates candidates = search.nearby();
  const auto clean = [&](const Candidate& c) { return search.survives(c) && c.outside == 0; };
  bool confirmed = std::ranges::any_of(candidates, clean);
  Causes causes = confirmed ? confirmation.of(candidates) : Causes{};
  for (const Scope& parts : in_two(search.scope())) {
    if (explains(causes)) return causes;
    Candidates more = search.far_off(parts);
    if (more.empty() && confirmed) continue;
    std::ranges::move(more, std::back_inserter(candidates));
    causes = confirmation.of(candidates);
    confirmed = true;
  }
  keep_best(candidates, 1);
  if (!causes.empty() || candidates.empty()) return causes;

  const Candidate& best = candidates[0];
  if (search.share_left(best) > part_of_the_fault) return {};
  picker.set_failing(search.still_outside(best));
  causes = two_faults(inquiry, given, best, picker);
  if (!causes.empty()) return causes;
  // A named fault has forms that are not modelled, so one that leaves little of the error is told.
  if (best.suspects.empty() || search.share_left(best) > nearly_the_fault) return {};
  const auto left = confirmation.outside(best, std::numeric_limits<std::int64_t>::max());
  return {best.cause(std::ssize(left))};
}

}  // namespace

std::vector<Cause> diagnose(const Inquiry& inquiry) {
  Causes causes = search_for_causes(inquiry);
  const ImageView picture = inquiry.survey.pictures.actual.view();
  if (!is_blank(picture)) return causes;
  // Many changes give an empty picture, but a failed draw or capture gives it far more often.
  const std::uint8_t* pixel = picture.pixels;
  const bool empty = pixel[3] == 0 || std::max({pixel[0], pixel[1], pixel[2]}) == 0;
  if (!explains(causes)) causes.clear();
  if (!empty && !causes.empty()) return causes;
  causes.insert(
      causes.begin(),
      {.id = "blank",
       .text = "the picture is blank: it is all one colour, as if nothing was drawn or captured",
       .unexplained = inquiry.survey.measurements.outside});
  causes.resize(std::min(causes.size(), most_causes));
  return causes;
}

}  // namespace spotlit::validation
