#pragma once

#include <functional>

#include "shader/sweep/model.hpp"

namespace spotlit::shader {

/// A change to a model that its probes could not settle: it shows only with transparency, a weak
/// light, another frame or deeper colours.
struct Amendment {
  std::function<void(Model&)> apply;
  bool obvious = false;  ///< It shows even through a fault, where the others could be chance.

  [[nodiscard]] Model applied_to(Model model) const {
    apply(model);
    return model;
  }
};

std::vector<Amendment> amendments_to(const Model& model, const Shader& shader);

}  // namespace spotlit::shader
