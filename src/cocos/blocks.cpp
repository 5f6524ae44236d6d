#include "cocos/blocks.hpp"

#include <algorithm>

#include "cocos/document.hpp"

namespace spotlit::cocos {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// Where the text after `CCEffect %{` starts, where that is not commented out.
std::size_t effect_start(std::string_view text) {
  constexpr std::string_view keyword = "CCEffect";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at = text.find(rest[1] == '/' ? "\n" : "*/", at + 2);
      if (at == nowhere) break;
      at += rest[1] == '*' ? 1 : 0;
    } else if (rest.starts_with(keyword)) {
      const std::size_t open = text.find_first_not_of(" \t\r\n", at + keyword.size());
      if (open != nowhere && text.substr(open).starts_with("%{")) return open + 2;
    }
  }
  return nowhere;
}

/// Cocos takes `#` and `//` comments anywhere in the YAML, a tab for two spaces, and a bracket
/// straight after a colon.
std::string plain_yaml(std::string_view text) {
  std::string yaml;
  bool comment = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\n') comment = false;
    if (c == '\n' || c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    }
    comment = comment || (quote == 0 && (c == '#' || text.substr(i).starts_with("//")));
    if (comment) continue;
    if ((c == '[' || c == '{') && quote == 0 && yaml.ends_with(':')) yaml += ' ';
    yaml += c == '\t' ? "  " : text.substr(i, 1);
  }
  return yaml;
}

bool joined(glsl::TokenSpan tokens, std::size_t at, std::string_view a, std::string_view b) {
  return at + 1 < tokens.size() && tokens[at].is(a) && tokens[at + 1].is(b) &&
         !tokens[at + 1].spaced;
}

}  // namespace

Programs programs_in(glsl::TokenSpan tokens, const std::string& file) {
  Programs programs;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is("CCProgram")) continue;
    const int line = tokens[at].written.line;
    std::string name;
    while (++at < tokens.size() && !joined(tokens, at, "%", "{")) name += tokens[at].text;
    const std::size_t first = at + 2;
    for (at = first; !joined(tokens, at, "}", "%") && !joined(tokens, at, "%", "}"); ++at) {
      if (at >= tokens.size()) refuse(file, line, "this CCProgram has no closing }%");
    }
    programs[name].assign(&tokens[first], &tokens[at]);
  }
  return programs;
}

Blocks split_effect(std::string_view text, const std::string& file) {
  const std::size_t start = effect_start(text);
  if (start == nowhere) {
    refuse(file, 0,
           text.find("\n%% ") != nowhere
               ? "the `%% name { }` format of Cocos Creator 2.1 is not supported"
               : "there is no CCEffect %{ }% block");
  }
  const auto line_of = [&](std::size_t at) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
  };
  Blocks blocks;
  blocks.yaml = std::string(line_of(start) - 1, '\n') + plain_yaml(text.substr(start));
  const std::size_t end = std::min(blocks.yaml.find("}%"), blocks.yaml.find("%}"));
  if (end == nowhere) refuse(file, line_of(start), "the CCEffect block has no closing }%");
  blocks.yaml.resize(end);

  // The programs are on the lines before and after the YAML, whose text could look like a comment.
  std::size_t after = 0;
  for (auto breaks = std::ranges::count(blocks.yaml, '\n'); breaks > 0; --breaks) {
    after = text.find('\n', after) + 1;
  }
  after = std::max(after, start);
  glsl::Tokens tokens = glsl::lex(text.substr(0, start), {0, 1});
  glsl::append(tokens, glsl::lex(text.substr(after), {0, line_of(after)}));
  blocks.programs = programs_in(tokens, file);
  return blocks;
}

}  // namespace spotlit::cocos
