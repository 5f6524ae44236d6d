#pragma once

#include <optional>

#include "validate/survey.hpp"

namespace spotlit::validation {

/// Filtering widens the bounds enough to hide a light that is out by a pixel. This looks for one in
/// the mean signed error of each region, and reports it only if the move explains most of that
/// error once any bias of the filter and of the rounding has been taken out.
std::optional<Cause> find_drift(const Scene& scene, const Survey& survey, int threads);

}  // namespace spotlit::validation
