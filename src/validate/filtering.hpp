#pragma once

#include <optional>

#include "validate/survey.hpp"

// A scene that leaves `filtering` unset may have been drawn with either kind.
namespace spotlit::validation {

/// Whether the scene leaves the choice open, and has a texture on which it could tell.
bool filtering_is_open(const Scene& scene);

struct FilteringChoice {
  std::optional<Scene> straight;  ///< Set where straight filtering was chosen.
  Survey survey;
  std::optional<Warning> fringes{};
};

/// Surveys the picture with the kind that passes, premultiplied if both do. If neither does, it
/// takes the kind that the picture is more like.
FilteringChoice choose_filtering(const Scene& scene, const Subject& subject);

}  // namespace spotlit::validation
