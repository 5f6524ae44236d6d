#pragma once

#include "shader/bind/variant.hpp"

namespace spotlit::shader {

using Keys = std::vector<std::string>;

/// What spotlit takes a shader to compute, where no scene says.
struct Model {
  Effect constants{};  ///< Its keys hold wherever no uniform carries them.
  Variant variant{};
  Filtering filtering = Filtering::straight;
  Keys fitted{};  ///< The constants that were found from pictures.
  /// Set if fitted heights are above the projected sprite, whose depth changes with the frame: that
  /// depth when they were fitted.
  std::optional<double> depth_at_fitting{};
  bool rough = false;  ///< The light is so faint that its shape may have been misread.

  void set_fitted(const std::string& key, const Numbers& value);
  [[nodiscard]] bool is_fitted(std::string_view key) const;
  /// The key that holds this constant once the variant is applied.
  [[nodiscard]] std::string applied_key(const std::string& key) const;
};

/// Whether the shader must have the key's value written into it. A uniform that is declared stands
/// for its key even if the code ignores it.
bool is_constant(const Shader& shader, const Effect& kind, std::string_view key);

/// The numbers that nearly every shader of this kind has, as uniforms or as constants.
Keys main_keys(const Effect& effect);
Keys main_constants(const Shader& shader, const Effect& effect);

}  // namespace spotlit::shader
