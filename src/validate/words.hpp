#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spotlit::validation {

/// "1 pixel", "12,345 pixels".
std::string pixel_count(std::int64_t count);

/// "the light's" where there is one, else "light 2's".
std::string possessive(const char* noun, std::size_t index, std::size_t count);

/// "0.5", "[1, 0.9, 0.8]".
std::string values_text(const std::vector<double>& values);

}  // namespace spotlit::validation
