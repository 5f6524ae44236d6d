#include "shader/bind/recognize.hpp"

#include <algorithm>

#include "shader/bind/carriers.hpp"

namespace spotlit::shader {
namespace {

/// A light's own name and any other, for example.
constexpr int sure_evidence = 3;

/// A radius or a ratio turns up in all sorts of effects, while a light's own names do not.
int evidence_for(const std::vector<Carrier>& carriers) {
  int evidence = 0;
  for (const Carrier& carrier : carriers) {
    const std::string& role = carrier.input->role;
    const bool telling = role == "center" || role == "shininess" || role == "ambient_strength" ||
                         role.starts_with("light");
    evidence += telling ? 2 : 1;
  }
  return evidence;
}

bool prefers_ndc(const Shader& shader, const std::vector<Carrier>& carriers) {
  // A distance in pixels needs no aspect.
  return shader.cocos || std::ranges::any_of(carriers, [](const Carrier& carrier) {
           return carrier.conversion != Carrier::Conversion::none || carrier.key == "aspect";
         });
}

}  // namespace

Recognition recognize(const Shader& shader) {
  const auto spot = carriers_of(shader, Spotlight{});
  const auto lit = carriers_of(shader, Lighting{});
  const int spot_evidence = evidence_for(spot);
  const int lit_evidence = evidence_for(lit);

  Recognition result{.candidates = {},
                     .named = !spot.empty() || !lit.empty(),
                     .sure = std::max(spot_evidence, lit_evidence) >= sure_evidence};
  const bool ndc = prefers_ndc(shader, spot_evidence >= lit_evidence ? spot : lit);
  for (const Space space : {ndc ? Space::ndc : Space::pixels, ndc ? Space::pixels : Space::ndc}) {
    if (spot_evidence >= lit_evidence) result.candidates.emplace_back(Spotlight{.space = space});
    // With no uniform at all, a search for a light in the less likely space is not worth its time.
    const bool likelier = (space == Space::ndc) == ndc;
    if (lit_evidence >= spot_evidence && (result.named || likelier))
      result.candidates.emplace_back(Lighting{.space = space});
  }
  return result;
}

}  // namespace spotlit::shader
