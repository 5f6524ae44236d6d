#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "spotlit/error.hpp"
#include "spotlit/spelling.hpp"

namespace spotlit::cli {
namespace {

using Form = Option::Form;

/// A boolean option has one name.
std::string negation_of(const std::string& name) { return "--no-" + name.substr(2); }

std::vector<std::string> names_of(const Option& option) {
  std::vector<std::string> names = CLI::detail::split(option.names, ',');
  if (option.form == Form::boolean) names.push_back(negation_of(names.front()));
  return names;
}

const Option& option_named(const Options& options, const std::string& name) {
  std::vector<std::string> known;
  for (const Option& option : options.all()) {
    for (const std::string& candidate : names_of(option)) {
      if (candidate == name) return option;
      if (candidate.starts_with("--")) known.push_back(candidate);
    }
  }
  throw Error(ErrorKind::bad_input,
              "unknown option " + name + suggestion(name, {known.begin(), known.end()}));
}

bool is_part_of_list(const std::string& word) {
  return word.find_first_of("0123456789,]") != std::string::npos &&
         word.find_first_not_of("0123456789+-.,eE]") == std::string::npos;
}

using Word = std::vector<std::string>::const_iterator;

/// Joins the words of `10 -20` or `[10, -20]` with commas, and moves `next` past them.
std::string take_numbers(Word& next, Word end) {
  std::string value = *next++;
  for (; next != end && is_part_of_list(*next); ++next) {
    const bool joined =
        value.ends_with(',') || value.ends_with('[') || next->starts_with(',') || *next == "]";
    value += (joined ? "" : ",") + *next;
  }
  return value;
}

std::string take_boolean(Word& next, Word end) {
  if (next == end) return "true";
  if (*next == "0" || *next == "1") return *next++ == "1" ? "true" : "false";
  const std::array words{"true", "false", "yes", "no", "on", "off"};
  return std::ranges::count(words, *next) > 0 ? *next++ : "true";
}

/// Rewrites the spellings that people try into the one that the parser takes:
/// `--no_opaque --center 10 -20` as `--opaque false --center 10,-20`.
std::vector<std::string> respell(const Options& options, const std::vector<std::string>& words) {
  std::vector<std::string> result;
  auto next = words.begin();
  while (next != words.end() && *next != "--") {
    const std::string& word = *next++;
    if (!word.starts_with("--") || word == "--help") {
      result.push_back(word);
      continue;
    }
    std::string name = word.substr(0, word.find('='));
    std::ranges::replace(name, '_', '-');
    const Option& option = option_named(options, name);
    const bool negated = option.form == Form::boolean && name == negation_of(option.names);
    const bool has_value = name.size() < word.size();
    if (has_value && (negated || option.form == Form::flag)) {
      throw Error(ErrorKind::bad_input, name + " takes no value");
    }
    result.push_back(negated ? option.names : name);
    if (has_value) {
      result.push_back(word.substr(name.size() + 1));
    } else if (option.form == Form::boolean) {
      result.push_back(negated ? "false" : take_boolean(next, words.end()));
    } else if (option.form != Form::flag) {
      if (next == words.end()) {
        throw Error(ErrorKind::bad_input, name + " needs " + option.value_name);
      }
      result.push_back(option.form == Form::numbers ? take_numbers(next, words.end()) : *next++);
    }
  }
  result.insert(result.end(), next, words.end());
  return result;
}

void add_to(CLI::App& app, const Option& option) {
  const auto store = [&option](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) option.store(value);
    } catch (const Error& error) {
      throw Error(error.kind(), CLI::detail::split(option.names, ',').back() + ": " + error.what());
    }
    return true;
  };
  CLI::Option* added = nullptr;
  if (option.form == Form::flag) {
    added = app.add_flag_callback(
        option.names, [store] { store({""}); }, option.help);
  } else {
    added = app.add_option(option.names, store, option.help)->type_name(option.value_name);
    // A second value is an error, since taking either one would silently drop the other.
    if (option.is_repeatable) added->take_all();
    if (option.is_repeatable && added->get_positional()) added->expected(-1)->allow_extra_args();
  }
  added->required(option.is_required)->group(option.heading);
}

/// Keeps the help within 100 columns, and free of the parser's notes on types and defaults.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(indent); }

  std::string make_option_name(const CLI::Option* option, bool positional) const override {
    if (positional) return option->get_name(true);
    std::string names;
    for (const std::string& name : option->get_snames()) names += "-" + name + ", ";
    for (const std::string& name : option->get_lnames()) names += "--" + name + ", ";
    return names.substr(0, names.size() - 2);
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool bare = option->get_positional() || option->get_type_name().empty();
    return bare ? "" : " " + option->get_type_name();
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    std::string text = option->get_description();
    for (std::size_t start = 0; text.size() - start > width - indent;) {
      const std::size_t space = text.rfind(' ', start + width - indent);
      if (space == text.npos || space < start) break;
      text[space] = '\n';
      start = space + 1;
    }
    return text;
  }

 private:
  static constexpr std::size_t indent = 32;
  static constexpr std::size_t width = 100;
};

std::string help_of(CLI::App& app, const CommandInfo& command) {
  std::string examples = "Examples:";
  for (const std::string& line : CLI::detail::split(std::string(command.examples), '\n')) {
    const std::string text = CLI::detail::trim_copy(line);
    if (!text.empty()) examples += "\n  " + text;
  }
  return app.formatter(std::make_shared<HelpFormatter>())->footer(examples)->help();
}

}  // namespace

bool parse_arguments(const CommandInfo& command, const Options& options,
                     const std::vector<std::string>& words) {
  CLI::App app(std::string(command.summary), "spotlit " + std::string(command.name));
  app.get_help_ptr()->description("Show this help");
  for (const Option& option : options.all()) add_to(app, option);
  std::vector<std::string> reversed = respell(options, words);
  std::ranges::reverse(reversed);
  try {
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    print(help_of(app, command));
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error(ErrorKind::bad_input,
                std::string(error.what()) + "; see '" + app.get_name() + " --help'");
  }
  return true;
}

}  // namespace spotlit::cli
