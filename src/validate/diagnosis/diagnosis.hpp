#pragma once

#include <chrono>
#include <vector>

#include "validate/survey.hpp"

namespace spotlit::validation {

struct Inquiry : Subject {
  const Scene& scene;   ///< With the filtering that fitted better.
  bool filtering_open;  ///< The other kind is allowed too.
  const Survey& survey;
  /// Only a scene of thousands of lights or triangles comes near it.
  std::chrono::steady_clock::time_point deadline;
};

/// The changes that bring a failed picture within its bounds, likeliest first.
std::vector<Cause> diagnose(const Inquiry& inquiry);

}  // namespace spotlit::validation
