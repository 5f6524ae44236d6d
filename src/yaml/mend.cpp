#include "yaml/mend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace spotlit::yaml {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The code of the escape \uXXXX at the start of `text`, or 0.
unsigned escape_code(std::string_view text) {
  unsigned code = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  std::from_chars(text.data() + 2, text.data() + 6, code, 16);
  return code;
}

/// JSON spells a character past U+FFFF as two escapes.
std::optional<std::string> with_surrogates_joined(std::string_view text) {
  std::string joined;
  std::size_t copied = 0;
  for (std::size_t at = text.find('\\'); at != nowhere; at = text.find('\\', at + 2)) {
    const unsigned high = escape_code(text.substr(at)) - 0xD800;
    if (high >= 0x400) continue;
    const unsigned low = escape_code(text.substr(at + 6)) - 0xDC00;
    if (low >= 0x400) continue;
    joined.append(text, copied, at - copied);
    joined += fmt::format("\\U{:08X}", 0x10000 + (high << 10) + low);
    copied = at + 12;
    at += 6;
  }
  if (copied == 0) return std::nullopt;
  return joined.append(text, copied);
}

/// JSON lets a line end between a key and its colon.
std::optional<std::string> with_colons_after_keys(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::size_t start = text.find_first_not_of(
      blanks, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  // Outside braces, a colon that starts a line follows an explicit `? key`.
  if (start == nowhere || text[start] != '{') return std::nullopt;
  std::string moved;
  std::size_t copied = 0;
  for (std::size_t at = text.find('\n', start); at != nowhere; at = text.find('\n', at)) {
    const std::size_t before = text.find_last_not_of(blanks, at);
    at = text.find_first_not_of(blanks, at);
    if (at == nowhere || text[at] != ':' || text[before] != '"') continue;
    // The quote may end a comment.
    const std::size_t hash = text.find_last_of("#\n", before);
    if (hash != nowhere && text[hash] == '#') continue;
    moved.append(text, copied, before + 1 - copied).append(":");
    moved.append(text, before + 1, at - before - 1).append(" ");
    copied = at + 1;
  }
  if (copied == 0) return std::nullopt;
  return moved.append(text, copied);
}

/// Tabs before a comment, a brace or the end of a line indent nothing, so spaces mean the same.
std::optional<std::string> with_idle_tabs_replaced(std::string_view text) {
  std::optional<std::string> result;
  for (std::size_t at = text.find('\t'); at != nowhere;) {
    const std::size_t end = std::min(text.find_first_not_of(" \t", at), text.size());
    const std::size_t before = text.find_last_not_of(' ', at - 1);
    const bool starts_line = at == 0 || before == nowhere || text[before] == '\n';
    if (starts_line &&
        (end == text.size() || std::string_view("\r\n#{").find(text[end]) != nowhere)) {
      if (!result) result = text;
      std::fill(result->data() + at, result->data() + end, ' ');
    }
    at = text.find('\t', end);
  }
  return result;
}

}  // namespace

std::optional<std::string> mend(std::string_view text) {
  std::optional<std::string> result;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return result;  // UTF-16.
  for (const auto step :
       {with_surrogates_joined, with_colons_after_keys, with_idle_tabs_replaced}) {
    if (auto mended = step(result ? std::string_view(*result) : text)) result = std::move(mended);
  }
  return result;
}

}  // namespace spotlit::yaml
