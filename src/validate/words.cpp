#include "validate/words.hpp"

#include <fmt/core.h>

namespace spotlit::validation {

std::string pixel_count(std::int64_t count) {
  std::string digits = std::to_string(count);
  for (auto end = std::ssize(digits) - 3; end > 0; end -= 3) digits.insert(end, 1, ',');
  return digits + (count == 1 ? " pixel" : " pixels");
}

std::string possessive(const char* noun, std::size_t index, std::size_t count) {
  return count == 1 ? fmt::format("the {}'s ", noun) : fmt::format("{} {}'s ", noun, index);
}

std::string values_text(const std::vector<double>& values) {
  std::string text;
  for (const double v : values) text += fmt::format("{}{:.6g}", text.empty() ? "" : ", ", v + 0.0);
  return values.size() == 1 ? text : fmt::format("[{}]", text);
}

}  // namespace spotlit::validation
