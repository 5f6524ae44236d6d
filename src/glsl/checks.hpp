#pragma once

#include "glsl/token.hpp"

namespace spotlit::glsl {

/// llvmpipe silently leaves every loop after 65,535 turns in all, so the check must come first.
inline constexpr int most_loop_turns = 50'000;

/// One thing that can go wrong at one place.
struct Site {
  enum class Kind {
    output,  ///< The colour is NaN or infinite.
    domain,  ///< A call has arguments for which GLSL defines no result.
    range,   ///< A mediump value is more than half precision holds.
    loop,    ///< A loop does not end.
  };
  Kind kind = Kind::output;
  std::string name{};  ///< The function, or the variable.
  std::string file{};
  int line = 0;
  int macro_line = 0;  ///< If it is written in a macro, where that is used.
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the implied comparison with 0.
  friend auto operator<=>(const Site&, const Site&) = default;
};

/// Makes a program, whose one output is a vec4, report its failing sites in place of its colour:
/// see checks.glsl. Returns the sites, by number.
std::vector<Site> add_checks(Unit& vertex, Unit& fragment);

}  // namespace spotlit::glsl
