#pragma once

#include "validate/diagnosis/suspects.hpp"

namespace spotlit::validation {

/// A parameter with a value that may be the true one.
struct Refit {
  Parameter parameter;
  Values original;
  Values values;
};

/// One or two changes that together may explain a picture.
struct Candidate {
  std::vector<Suspect> suspects{};
  std::vector<Refit> refits{};
  bool other_filtering = false;
  double cost = 0;
  std::size_t outside = 0;  ///< Of the points that it was last checked on.

  [[nodiscard]] Hypothesis applied_to(Hypothesis hypothesis) const;
  [[nodiscard]] std::optional<std::size_t> moved_draw() const;
  [[nodiscard]] bool half_precision() const;
  /// The cost, raised a little for each thing that makes the explanation less simple.
  [[nodiscard]] double score() const;
  [[nodiscard]] Cause cause(std::int64_t unexplained) const;
};

}  // namespace spotlit::validation
