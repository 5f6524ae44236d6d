#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cocos/version.hpp"

namespace spotlit::cocos {

/// In the order in which a 3.x material numbers them.
enum class BlendFactor : std::uint8_t {
  zero,
  one,
  src_alpha,
  dst_alpha,
  one_minus_src_alpha,
  one_minus_dst_alpha,
  src_color,
  dst_color,
  one_minus_src_color,
  one_minus_dst_color,
  src_alpha_saturate,
};

enum class BlendOp : std::uint8_t { add, sub, rev_sub, min, max };

struct BlendRule {
  BlendFactor source = BlendFactor::one;
  BlendFactor destination = BlendFactor::zero;
  BlendOp op = BlendOp::add;
  friend bool operator==(const BlendRule&, const BlendRule&) = default;
};

inline constexpr BlendRule straight_over{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
inline constexpr BlendRule premultiplied_over{BlendFactor::one, BlendFactor::one_minus_src_alpha};

/// With blending off, both rules are the default one.
struct BlendState {
  BlendRule color{};
  BlendRule alpha{};
  friend bool operator==(const BlendState&, const BlendState&) = default;
};

/// One key of a blend target, as an effect or a material writes it.
struct BlendSetting {
  std::string key;
  std::string value;
  std::string file;
  int line = 0;
};

/// The version's defaults, changed by each setting in turn.
BlendState blend_state(Version version, const std::vector<BlendSetting>& settings);

/// As in "src_alpha, one".
std::string describe(const BlendRule& rule);

}  // namespace spotlit::cocos
