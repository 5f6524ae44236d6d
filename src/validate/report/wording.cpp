#include "validate/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "validate/words.hpp"

namespace spotlit {

std::string_view name_of(Verdict verdict) {
  return std::array{"pass", "inconclusive", "fail"}.at(static_cast<std::size_t>(verdict));
}

Verdict Result::verdict() const {
  if (strict && report::has_warnings(*this)) return Verdict::fail;
  if (cases.empty()) return Verdict::inconclusive;
  return std::ranges::max_element(cases, {}, &Case::verdict)->verdict;
}

namespace report {
namespace {

std::string worst_text(const WorstPixel& w) {
  const bool opaque = w.expected[3] == 255 && w.actual[3] == 255;
  std::string actual;
  std::string expected;
  std::string bounds;
  for (int c = 0; c < (opaque ? 3 : 4); ++c) {
    actual += fmt::format(" {}", w.actual[c]);
    expected += fmt::format(" {}", w.expected[c]);
    bounds += w.low[c] == w.high[c] ? fmt::format(" {}", w.low[c])
                                    : fmt::format(" {}..{}", w.low[c], w.high[c]);
  }
  return fmt::format("({}, {}) is{}; expected{}; allowed{}", w.x, w.y, actual, expected, bounds);
}

std::string share_text(std::int64_t count, const Measurements& m) {
  const double percent = 100.0 * static_cast<double>(count) / m.width / m.height;
  if (count == 0) return validation::pixel_count(0);
  return fmt::format(fmt::runtime(percent < 0.01 ? "{} (under 0.01%)" : "{} ({:.2f}%)"),
                     validation::pixel_count(count), percent);
}

}  // namespace

std::vector<Fact> facts_of(const Case& judged, bool bounded) {
  if (!judged.measurements) return {};
  const Measurements& m = *judged.measurements;
  const std::string psnr = std::isinf(m.psnr) ? "infinite" : fmt::format("{:.2f} dB", m.psnr);
  std::vector<Fact> facts{{"size", fmt::format("{}x{}", m.width, m.height)},
                          {"outside", share_text(m.outside, m)}};
  if (bounded) {
    facts[0].value += fmt::format(", {} drawn", validation::pixel_count(m.drawn));
    facts.push_back({"on edges", share_text(m.on_edges, m)});
    facts.push_back({"bound width", fmt::format("median {}, 95th percentile {}, widest {} (steps)",
                                                m.bounds.median, m.bounds.p95, m.bounds.max)});
  } else {
    facts.push_back({"different", share_text(m.different, m)});
  }
  facts.push_back({"max difference", std::to_string(m.max_difference)});
  facts.push_back({"PSNR", psnr});
  if (bounded || m.different > 0) facts.push_back({"worst pixel", worst_text(m.worst)});
  if (!judged.filtering.empty()) facts.push_back({"filtering", judged.filtering});
  return facts;
}

std::vector<Fact> facts_of(const Result& result) {
  std::vector<Fact> facts;
  if (!result.renderer.empty()) facts.push_back({"renderer", result.renderer});
  if (!result.profile.empty()) facts.push_back({"profile", result.profile});
  return facts;
}

std::vector<Fact> causes_of(const Case& judged) {
  std::vector<Fact> facts;
  for (const Cause& cause : judged.causes) {
    facts.push_back(
        {facts.empty() ? "likely cause" : "or",
         cause.key.empty() ? cause.text : fmt::format("{} ({})", cause.text, cause.key)});
  }
  if (facts.empty() && judged.diagnosed) {
    facts.push_back({"cause", "unknown: nothing that spotlit tried explains the picture"});
  }
  return facts;
}

std::string warning_text(const Warning& warning) {
  if (warning.file.empty()) return warning.text;
  if (warning.line == 0) return fmt::format("{}: {}", warning.file, warning.text);
  return fmt::format("{}:{}: {}", warning.file, warning.line, warning.text);
}

bool has_warnings(const Result& result) {
  return !result.warnings.empty() ||
         std::ranges::any_of(result.cases, [](const Case& c) { return !c.warnings.empty(); });
}

std::string conclusion(const Result& result) {
  const auto count = [&](Verdict v) { return std::ranges::count(result.cases, v, &Case::verdict); };
  const std::size_t total = result.cases.size();
  if (count(Verdict::fail) == 0 && result.verdict() == Verdict::fail) {
    return "there are warnings, which a strict run does not allow";
  }
  if (total == 0) return "no picture was judged";
  if (total == 1) return result.cases[0].summary;
  if (count(Verdict::fail) > 0)
    return fmt::format("{} of {} cases failed", count(Verdict::fail), total);
  if (result.passed()) return fmt::format("all {} cases passed", total);
  return fmt::format("{} of {} cases were inconclusive", count(Verdict::inconclusive), total);
}

std::string escaped(std::string_view text) {
  constexpr std::string_view replacement = "\xef\xbf\xbd";
  std::string out;
  for (const char c : valid_utf8(text)) {
    switch (c) {
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '&':
        out += "&amp;";
        break;
      case '"':
        out += "&quot;";
        break;
      default:
        out += c;
    }
    // XML has no way to write most control characters, nor U+FFFE and U+FFFF.
    const bool control = static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t';
    if (control) out.replace(out.size() - 1, 1, replacement);
    if (out.ends_with("\xef\xbf\xbe") || out.ends_with("\xef\xbf\xbf")) out.back() = replacement[2];
  }
  return out;
}

}  // namespace report
}  // namespace spotlit
