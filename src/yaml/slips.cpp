#include "yaml/slips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "yaml/document.hpp"

namespace spotlit::yaml {
namespace {

/// The digits of a colour that `comment` starts with, or nothing.
std::string_view color_in(std::string_view comment) {
  const std::string_view digits =
      comment.substr(0, comment.find_first_not_of("0123456789abcdefABCDEF"));
  return digits.size() == 6 || digits.size() == 8 ? digits : "";
}

void check_line(std::string_view line, std::size_t number, bool being_parsed) {
  const auto refuse_at = [number](std::size_t column, const std::string& problem) {
    throw MarkedError(
        {static_cast<std::uint32_t>(number + 1), static_cast<std::uint32_t>(column + 1)}, problem);
  };
  const std::string_view code = line.substr(0, line.find('#'));
  const bool in_braces = being_parsed || code.find('{') != std::string_view::npos;
  if (in_braces && code.ends_with(": ") && code.size() < line.size()) {
    const std::string_view color = color_in(line.substr(code.size() + 1));
    if (!color.empty()) {
      refuse_at(code.size(),
                fmt::format("write \"#{}\": without quotes, # starts a comment", color));
    }
  }
  const std::size_t indent = std::min(code.find_first_not_of(" \t"), code.size());
  const std::string_view start = code.substr(indent);
  if (start.starts_with("//") || start.starts_with("/*")) {
    refuse_at(indent, "comments start with #");
  }
  if (start.starts_with("```")) refuse_at(indent, "remove this Markdown fence");
  constexpr std::string_view no_break_space = "\xC2\xA0";
  if (start.starts_with(no_break_space) || code.find(":\xC2\xA0") != std::string_view::npos) {
    refuse_at(code.find(no_break_space), "replace this no-break space with a plain one");
  }
}

}  // namespace

void refuse_known_slips(std::string_view text, std::size_t first, std::size_t last) {
  for (std::size_t number = 0; number <= last && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    check_line(line, number, number >= first);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

}  // namespace spotlit::yaml
