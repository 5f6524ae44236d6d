#include "shader/sweep/literals.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace spotlit::shader {
namespace {

/// Lists of signed numbers that only commas part, in the order of the source.
std::vector<Numbers> runs_of(const Shader& shader) {
  std::vector<Numbers> runs(1);
  for (const glsl::Unit* unit : {&shader.stages.fragment, &shader.stages.vertex}) {
    double sign = 1;
    for (const glsl::Token& token : unit->tokens) {
      if (token.kind == glsl::Token::Kind::number) {
        double& number = runs.back().emplace_back();
        std::from_chars(token.text.data(), token.text.data() + token.text.size(), number);
        number *= sign;
      } else if (!token.is_any({",", "-", "+"}) && !runs.back().empty()) {
        runs.emplace_back();
      }
      sign = token.is("-") ? -1 : 1;
    }
  }
  for (const Input& input : shader.inputs) runs.push_back(input.value);
  std::erase_if(runs, [](const Numbers& run) { return run.empty(); });
  return runs;
}

template <class Value>
void sort_without_repeats(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

Literals::Literals(const Shader& shader) : sizes{0, 1} {
  double previous = 0;
  for (const Numbers& run : runs_of(shader)) {
    if (run.size() >= 3) triples.emplace_back(run.begin(), run.begin() + 3);
    for (const double number : run) {
      sizes.push_back(std::abs(number));
      if (previous > 1 && number > 1) ratios.push_back(previous / number);
      previous = number;
    }
  }
  sort_without_repeats(sizes);
  sort_without_repeats(triples);
}

bool is_within(double share, double size, double other) {
  constexpr double room_near_zero = 0.1;
  return std::abs(other - size) <= share * (size + room_near_zero);
}

Numbers tidied(Numbers value, const Numbers& known, double share) {
  for (double& number : value) {
    const double size = std::abs(number);
    const double near = std::ranges::min(known, {}, [&](double x) { return std::abs(x - size); });
    if (is_within(share, size, near)) number = number < 0 && near > 0 ? -near : near;
  }
  return value;
}

}  // namespace spotlit::shader
