#pragma once

#include <fmt/core.h>

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spotlit/error.hpp"

namespace spotlit::cli {

/// One option or positional argument, as plain data, so that only one file includes the parser.
struct Option {
  enum class Form {
    flag,     ///< No value.
    boolean,  ///< --name, --no-name, or --name with true or false.
    value,
    numbers,  ///< A value that may also be typed as several words: --center 10 20.
  };

  std::string names;       ///< "-o,--output", or with no dash a positional: "SCENE".
  std::string value_name;  ///< For the help.
  std::string help;
  Form form = Form::value;
  /// Gets each value. An Error from it is reported with the option's name.
  std::function<void(const std::string&)> store;
  std::string heading;
  bool is_required = false;
  bool is_repeatable = false;

  Option& required() {
    is_required = true;
    return *this;
  }
  Option& repeatable() {
    is_repeatable = true;
    return *this;
  }
};

// Text to a value. Each throws an Error that says what it expected.
void convert(const std::string& text, std::string& value);
void convert(const std::string& text, std::filesystem::path& value);
void convert(const std::string& text, int& value);
void convert(const std::string& text, double& value);

template <class Value>
void convert(const std::string& text, std::optional<Value>& value) {
  convert(text, value.emplace());
}

/// For an int or a double.
template <class Number>
Number number_within(const std::string& text, Number low, Number high) {
  Number value{};
  convert(text, value);
  if (value >= low && value <= high) return value;
  throw Error(ErrorKind::bad_input,
              fmt::format("{} is outside the limit of {} to {}", text, low, high));
}

template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

/// Values that the library has names for.
template <class Value>
Choices<Value> named(std::initializer_list<Value> values) {
  Choices<Value> choices;
  for (const Value value : values) choices.emplace_back(name_of(value), value);
  return choices;
}

/// The value that `text` names, or an Error that lists the names.
template <class Value>
Value choose(std::string_view text, const Choices<Value>& choices) {
  std::string names;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].first == text) return choices[i].second;
    names.append(i == 0 ? "" : i + 1 < choices.size() ? ", " : " or ").append(choices[i].first);
  }
  throw Error(ErrorKind::bad_input, fmt::format("expected {}, not '{}'", names, text));
}

/// What a command takes. The variables that it binds must outlive it.
class Options {
 public:
  /// The help lists later options under this heading.
  void heading(std::string text) { heading_ = std::move(text); }

  Option& call(std::string names, std::string value_name, std::string help,
               std::function<void(const std::string&)> store);

  /// Sets `target` to `value` when given.
  Option& flag(std::string names, bool& target, std::string help, bool value = true);

  /// For a string, path, int or double, or an optional one.
  template <class Value>
  Option& add(const std::string& names, const std::string& value_name, Value& target,
              const std::string& help) {
    return call(names, value_name, help,
                [&target](const std::string& text) { convert(text, target); });
  }

  /// May be given many times; as a positional, takes all that are left.
  template <class Value>
  Option& add(const std::string& names, const std::string& value_name, std::vector<Value>& target,
              const std::string& help) {
    return call(names, value_name, help,
                [&target](const std::string& text) { convert(text, target.emplace_back()); })
        .repeatable();
  }

  /// `target` is a Value or an optional one: choice<Isa>("--isa", isa, {{"avx2", Isa::avx2}}, "").
  template <class Value, class Target>
  Option& choice(const std::string& names, Target& target, const Choices<Value>& choices,
                 const std::string& help) {
    std::string value_name;
    for (const auto& [word, value] : choices) {
      value_name.append(value_name.empty() ? "" : "|").append(word);
    }
    return call(names, value_name, help,
                [&target, choices](const std::string& text) { target = choose(text, choices); });
  }

  [[nodiscard]] const std::deque<Option>& all() const { return options_; }

 private:
  std::deque<Option> options_;
  std::string heading_ = "Options";
};

}  // namespace spotlit::cli
