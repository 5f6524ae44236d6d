#pragma once

#include <vector>

#include "validate/diagnosis/candidate.hpp"
#include "validate/diagnosis/diagnosis.hpp"
#include "validate/fitting/fitter.hpp"
#include "validate/fitting/point_picker.hpp"

namespace spotlit::validation {

using Candidates = std::vector<Candidate>;

/// A change that leaves no more than this share of the failing pixels outside nearly matches.
inline constexpr double leftover_share = 0.03;

/// Sorts by score, and drops all but the first `count`.
void keep_best(Candidates& candidates, std::size_t count);

/// One search for a change to make on top of those in `base`. Every change is tried on a coarse
/// sample of pixels, the best are fitted on a fine one, and those are held to their bounds on a
/// wide one. Only a survivor is worth a whole frame.
class Search {
 public:
  Search(const Inquiry& inquiry, const Hypothesis& given, Candidate base, PointPicker& picker);

  /// Faults with names, and numbers that are not far out.
  Candidates nearby();
  /// Numbers of some parts of scope(), however far out. This is much slower.
  Candidates far_off(const Scope& parts) { return numbers(parts, true); }

  [[nodiscard]] const Scope& scope() const { return scope_; }

  [[nodiscard]] bool survives(const Candidate& candidate) const;
  /// The share of the cost that a candidate leaves.
  [[nodiscard]] double share_left(const Candidate& c) const { return c.cost / start_cost_; }
  [[nodiscard]] bounds::Allowances allowances_for(const Candidate& candidate) const;
  /// Of the wide sample.
  [[nodiscard]] std::vector<Point> still_outside(const Candidate& candidate) const;

  /// Fits a candidate's numbers again, with more points to satisfy.
  void refine(Candidate& candidate, const std::vector<Point>& more) const;

 private:
  static constexpr double hopeless = no_limit;

  Candidates switches();
  Candidates numbers(const Scope& parts, bool far);
  template <class Work>
  void for_each(Candidates& candidates, const Work& work) const;
  void keep_promising(Candidates& candidates);
  [[nodiscard]] Fitter fitter_for(const Candidate& candidate, const Evidence& evidence) const;
  void polish(Candidate& candidate, const Evidence& evidence, bool probe) const;
  void fit(Candidate& candidate, const Evidence& evidence, bool probe) const;
  void choose_filtering(Candidate& c, const Evidence& evidence, double limit = no_limit) const;
  void assess(Candidate& c) const;

  const Inquiry& inquiry_;
  const Hypothesis& given_;
  Candidate base_;
  Hypothesis start_;
  PointPicker& picker_;
  Scope scope_;
  Evidence coarse_;
  Evidence fine_;
  Evidence wide_;
  double start_cost_;
  double least_coarse_cost_ = hopeless;
};

}  // namespace spotlit::validation
