#include "glsl/checks.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "embedded/checks_glsl.hpp"
#include "glsl/outline.hpp"
#include "glsl/preprocess.hpp"
#include "glsl/rewrite.hpp"

namespace spotlit::glsl {
namespace {

bool has_domain(const Token& name) {
  return name.is_any({"pow", "smoothstep", "normalize", "sqrt", "inversesqrt", "log", "log2",
                      "clamp", "asin", "acos"});
}

bool squares_distances(const Token& name) {
  return name.is_any({"length", "distance", "dot", "normalize", "pow", "sqrt", "inversesqrt"});
}

bool is_real_type(const Token& token) { return token.is_any({"float", "vec2", "vec3", "vec4"}); }

/// Numbers the sites of a program. The output is the first.
class SiteList {
 public:
  explicit SiteList(const std::string& file) : sites_{{.file = file}} {}

  int number_of(const Site& site) {
    const auto [entry, added] = numbers_.emplace(site, sites_.size());
    if (added) sites_.push_back(site);
    return entry->second;
  }

  [[nodiscard]] const std::vector<Site>& all() const { return sites_; }

 private:
  std::vector<Site> sites_;
  std::map<Site, int> numbers_;
};

/// Copies code, putting checked forms in. It follows declarations only as far as it must to know
/// which values are mediump: the latest one of a name counts.
class Checker {
 public:
  Checker(const Unit& unit, const std::vector<Item>& items, SiteList& sites)
      : unit_(unit), sites_(sites) {
    for (const Item& item : items) own_functions_.emplace(item.function);
  }

  void declare(TokenSpan tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) notice_declaration(tokens, i);
  }

  /// A constant's initializer cannot call our functions, so it is run again as a statement.
  void repeat_initializers(TokenSpan declaration, Tokens& out) {
    for (const Variable& variable : variables_of(declaration)) {
      if (variable.initializer.empty() || variable.initializer[0].is("{")) continue;
      copy(variable.initializer, out);
      append(out, code(";"));
    }
  }

  void copy(TokenSpan tokens, Tokens& out) {
    std::map<std::size_t, std::string> inserted;  // Before the token at each index.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (const auto text = inserted.find(i); text != inserted.end())
        append(out, code(text->second));
      const Token& token = tokens[i];
      if (token.is_any({"const", "case", "["})) {
        i = copy_constant(tokens, i, out);
        continue;
      }
      out.push_back(token);
      notice_declaration(tokens, i);
      const bool call = i + 1 < tokens.size() && tokens[i + 1].is("(");
      if (call && token.is_any({"for", "while"})) {
        check_loop(tokens, i, inserted);
      } else if (call && (i == 0 || !tokens[i - 1].is("."))) {
        check_call(tokens, i, out.back(), inserted);
      } else if (is_real_type(token)) {
        check_declaration(tokens.subspan(i), i, inserted);
      }
    }
  }

 private:
  int site(Site::Kind kind, const Token& token) {
    const int macro_line = token.used == token.written ? 0 : token.used.line;
    return sites_.number_of(
        {kind, token.text, unit_.files.at(token.written.file), token.written.line, macro_line});
  }

  /// Copies what may have to stay a constant expression. Returns the index of its last token.
  std::size_t copy_constant(TokenSpan tokens, std::size_t at, Tokens& out) {
    const std::size_t last =
        std::min(tokens[at].is("[") ? closing(tokens, at)
                                    : find_outer(tokens, at, {tokens[at].is("const") ? ";" : ":"}),
                 tokens.size() - 1);
    const TokenSpan constant = tokens.subspan(at, last + 1 - at);
    append(out, constant);
    if (tokens[at].is("const") && !mentions(constant.subspan(1), "const")) {
      repeat_initializers(constant, out);
    }
    return last;
  }

  void notice_declaration(TokenSpan tokens, std::size_t at) {
    if (!is_real_type(tokens[at]) || !unit_.es) return;
    const bool stated = at > 0 && tokens[at - 1].is_any({"highp", "mediump", "lowp"});
    const bool half = stated ? !tokens[at - 1].is("highp") : half_by_default_;
    if (at > 1 && tokens[at - 2].is("precision")) half_by_default_ = half;
    if (at + 1 == tokens.size() || !tokens[at + 1].is_word()) return;
    const TokenSpan rest = tokens.subspan(at);
    for (const Variable& variable :
         variables_of(rest.first(find_outer(rest, 0, {";", ")", "{"})))) {
      is_half_[variable.name] = half;
    }
  }

  /// An operation has the highest precision of its operands.
  [[nodiscard]] bool runs_at_half(TokenSpan operands) const {
    bool half = false;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const auto found = is_half_.find(operands[i].text);
      if (found == is_half_.end() || (i > 0 && operands[i - 1].is("."))) continue;
      if (!found->second) return false;
      half = true;
    }
    return half;
  }

  void check_call(TokenSpan tokens, std::size_t at, Token& name,
                  std::map<std::size_t, std::string>& inserted) {
    if (name.written.line == 0 || own_functions_.contains(name.text)) return;
    const bool domain = has_domain(name);
    const bool range = squares_distances(name) &&
                       runs_at_half(tokens.subspan(at + 1, closing(tokens, at + 1) - at - 1));
    if (!domain && !range) return;
    const int domain_site = domain ? site(Site::Kind::domain, name) : -1;
    const int range_site = range ? site(Site::Kind::range, name) : -1;
    inserted[at + 2] += fmt::format("{}, {},", domain_site, range_site);
    name.text.insert(0, own_prefix);
  }

  /// `from` starts at the type, which has index `at`.
  void check_declaration(TokenSpan from, std::size_t at,
                         std::map<std::size_t, std::string>& inserted) {
    if (from.size() < 2 || !from[1].is_word() || from[1].written.line == 0) return;
    for (const Variable& variable : variables_of(from.first(find_outer(from, 0, {";", ")"})))) {
      const TokenSpan value = variable.initializer;
      if (value.empty() || variable.declarator.size() > 1 || !is_half_[variable.name]) continue;
      const std::size_t first = at + (value.data() - from.data());
      inserted[first] +=
          fmt::format("spotlit_value(-1, {},", site(Site::Kind::range, variable.declarator[0]));
      inserted[first + value.size()] += ")";
    }
  }

  void check_loop(TokenSpan tokens, std::size_t at, std::map<std::size_t, std::string>& inserted) {
    const bool counted = tokens[at].is("for");
    const std::size_t first = counted ? find_outer(tokens, at + 2, {";"}) + 1 : at + 2;
    const std::size_t end = find_outer(tokens, first, {counted ? ";" : ")"});
    if (end >= tokens.size() || tokens[first].is("bool")) return;
    inserted[first] += fmt::format("spotlit_turn({}) && ({}", site(Site::Kind::loop, tokens[at]),
                                   first == end ? "true" : "");
    inserted[end] += ")";
  }

  const Unit& unit_;
  SiteList& sites_;
  bool half_by_default_ = false;
  std::map<std::string, bool> is_half_{{"gl_FragCoord", false}};
  std::set<std::string> own_functions_;
};

/// What checks.glsl is put before.
enum class Part { vertex, fragment_alone, fragment_after_vertex };

Tokens checked_forms(Part part) {
  Unit forms{{"checks.glsl"}};
  preprocess(forms, lex(embedded::checks_glsl, {}),
             {{"SPOTLIT_MOST_TURNS", std::to_string(most_loop_turns)},
              {"SPOTLIT_IN_VERTEX", part == Part::vertex ? "1" : "0"},
              {"SPOTLIT_AFTER_VERTEX", part == Part::fragment_after_vertex ? "1" : "0"}});
  return std::move(forms.tokens);
}

/// Replaces the unit's calls by checked ones. Returns statements that check its global constants.
Tokens check_items(Unit& unit, Stage stage, SiteList& sites) {
  defer_initializers(unit);
  const std::vector<Item> items = items_of(unit.tokens);
  Checker checker(unit, items, sites);
  Tokens checked;
  Tokens constants;
  for (const Item& item : items) {
    const bool global = item.function.empty();
    const std::size_t body = global ? item.tokens.size() : find_outer(item.tokens, 0, {"{"});
    checker.declare(item.tokens.first(body));
    for (const Token& token : item.tokens.first(body)) {
      // The shader's own colour becomes an ordinary variable.
      if (!(global && stage == Stage::fragment && token.is("out"))) checked.push_back(token);
    }
    checker.copy(item.tokens.subspan(body), checked);
    if (item.tokens[0].is("const")) checker.repeat_initializers(item.tokens, constants);
  }
  unit.tokens = std::move(checked);
  return constants;
}

void add_forms(Unit& unit, Part part, TokenSpan before_main, const std::string& after_main) {
  Tokens whole = code(unit.es ? "precision highp float; precision highp int;" : "");
  append(whole, checked_forms(part));
  append(whole, unit.tokens);
  unit.tokens = std::move(whole);
  wrap_main(unit, before_main, code(after_main));
  drop_unused_functions(unit);
}

}  // namespace

std::vector<Site> add_checks(Unit& vertex, Unit& fragment) {
  SiteList sites(fragment.files.at(0));
  const Tokens vertex_constants = check_items(vertex, Stage::vertex, sites);
  const bool vertex_reports = sites.all().size() > 1;
  if (vertex_reports) add_forms(vertex, Part::vertex, vertex_constants, "spotlit_finish();");

  const std::string color = globals_with(fragment.tokens, "out").at(0).name;
  Tokens before_main = check_items(fragment, Stage::fragment, sites);
  append(before_main, code(color + " = vec4(0.0);"));
  add_forms(fragment, vertex_reports ? Part::fragment_after_vertex : Part::fragment_alone,
            before_main, "spotlit_finish(" + color + ");");
  return sites.all();
}

}  // namespace spotlit::glsl
