#pragma once

#include <functional>
#include <string>
#include <vector>

#include "validate/diagnosis/scope.hpp"

// The changes that diagnosis tries, apart from those of numbers.
namespace spotlit::validation {

/// How readily a person makes a fault. It decides between faults that give the same picture.
enum class Rarity { commonest, common, uncommon, rare };

/// A change with no number to fit.
struct Suspect {
  std::string id;
  std::string clause;  ///< Completes "matches if".
  std::function<void(Hypothesis&)> apply;
  std::string key{};
  Rarity rarity = Rarity::common;
  bool either_filtering = false;  ///< It may hide which kind of filtering was meant.
  bool half_precision = false;    ///< Such a picture is held to the bounds for mediump.
};

/// The faults that have names: upside down, gamma applied and so on.
std::vector<Suspect> named_faults(const Scene& scene, const Scope& scope);

/// Other values for the keys that are not numbers.
std::vector<Suspect> wrong_switches(const Scene& scene, const Scope& scope);

}  // namespace spotlit::validation
