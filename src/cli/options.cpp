#include "cli/options.hpp"

#include <charconv>
#include <cmath>

#include "spotlit/error.hpp"

namespace spotlit::cli {
namespace {

template <class Number>
void convert_number(const std::string& text, Number& value, const char* expected) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) {
    throw Error(ErrorKind::bad_input, "expected " + std::string(expected) + ", not '" + text + "'");
  }
}

}  // namespace

void convert(const std::string& text, std::string& value) { value = text; }

void convert(const std::string& text, std::filesystem::path& value) {
  if (text.empty()) throw Error(ErrorKind::bad_input, "the name is empty");
  value = text;
}

void convert(const std::string& text, int& value) { convert_number(text, value, "a whole number"); }
void convert(const std::string& text, double& value) { convert_number(text, value, "a number"); }

Option& Options::call(std::string names, std::string value_name, std::string help,
                      std::function<void(const std::string&)> store) {
  return options_.emplace_back(Option{std::move(names), std::move(value_name), std::move(help),
                                      Option::Form::value, std::move(store), heading_});
}

Option& Options::flag(std::string names, bool& target, std::string help, bool value) {
  Option& option = call(std::move(names), "", std::move(help),
                        [&target, value](const std::string&) { target = value; });
  option.form = Option::Form::flag;
  return option;
}

}  // namespace spotlit::cli
