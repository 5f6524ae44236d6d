#include <fmt/core.h>

#include <cmath>

#include "io/helpers.hpp"
#include "yaml/document.hpp"

namespace spotlit::test {
namespace {

std::string yaml_error(const std::string& text, const yaml::Options& options = {}) {
  return error_of([&] { const yaml::Document document(text, options); });
}

std::string text_at(const yaml::Document& document, std::string_view path) {
  const auto trail = document.follow(path);
  return trail.rest.empty() ? std::string(trail.nodes.back().text()) : "missing";
}

TEST(Yaml, KnowsWhereEachNodeWasWritten) {
  const yaml::Document document("a: 1\nb:\n" + std::string(300, '\n') + "  - [x, y]\n");
  const yaml::Mark mark = document.follow("b.0.1").nodes.back().mark();
  EXPECT_EQ(mark.line, 303U);
  EXPECT_EQ(mark.column, 9U);
}

TEST(Yaml, ReadsNumbersInEverySpelling) {
  const yaml::Document good("[1, -2.5, +3, .5, 5., 1e3, 1E-2, 0x10, 007, 1e-999, -1e999]");
  std::vector<double> numbers;
  for (const yaml::Node& item : good.root().items()) numbers.push_back(item.number().value());
  EXPECT_THAT(numbers, testing::ElementsAre(1, -2.5, 3, 0.5, 5, 1000, 0.01, 16, 7, 0, -INFINITY));
  const yaml::Document bad("['1', 1px, --1, +-1, 0x, 0x-1, 1 000, -, !!str 1, [1]]");
  for (const yaml::Node& item : bad.root().items()) EXPECT_FALSE(item.number()) << item.text();
}

TEST(Yaml, OwnKeysAndEarlierSourcesWinAMerge) {
  const yaml::Document document(
      "a: &a {x: 1, y: 1, z: 1}\nb: &b {<<: *a, y: 2}\nc: {<<: [*b, {y: 3, w: 3}], x: 4}");
  EXPECT_EQ(document.root().find("c")->entries().size(), 4U);
  EXPECT_EQ(text_at(document, "c.x") + text_at(document, "c.y") + text_at(document, "c.z") +
                text_at(document, "c.w"),
            "4213");
  EXPECT_THAT(yaml_error("a: {<<: [1]}"), HasSubstr("<< takes a map"));
}

TEST(Yaml, MergesOfMergesDoNotMultiplyTheWork) {
  std::string text = "m0: &m0 {x: 1}\n";
  for (int i = 1; i <= 7; ++i) {
    text += fmt::format("m{0}: &m{0} {{<<: [{1}]}}\n", i, repeated(fmt::format("*m{},", i - 1), 9));
  }
  EXPECT_EQ(text_at(yaml::Document(text), "m7.x"), "1");
}

TEST(Yaml, JoinsTheSurrogatePairsOfJson) {
  const yaml::Document document(R"(["\ud83d\uDE00", "\\ud83d\\ude00", "\u00e9\/"])");
  EXPECT_EQ(text_at(document, "0"), "\U0001F600");
  EXPECT_EQ(text_at(document, "1"), R"(\ud83d\ude00)");
  EXPECT_EQ(text_at(document, "2"), "\u00e9/");
}

TEST(Yaml, ALineMayEndBetweenAJsonKeyAndItsColon) {
  const yaml::Document document("\n{\"a\"\n:1, \"b\" \r\n\n\t: {\"c\"\n  : 2}}\n");
  EXPECT_EQ(text_at(document, "a") + text_at(document, "b.c"), "12");
  const yaml::Mark mark = document.follow("b.c").nodes.back().mark();
  EXPECT_EQ(std::pair(mark.line, mark.column), std::pair(6U, 5U));
  EXPECT_EQ(text_at(yaml::Document("? \"a\"\n: 1"), "a"), "1");
  EXPECT_EQ(text_at(yaml::Document("{? a # \"b\"\n : 1}"), "a"), "1");
}

TEST(Yaml, SettingAValueLeavesItsAliasesAlone) {
  yaml::Document document("a: &a {x: [1, 2]}\nb: *a\nc.d: {e: 5}");
  document.set("b.x.1", "3", {});
  document.set("b.x.2", "4", {});
  document.set("c.d.e", "6", {});
  document.set("new.0.key", "7", {});
  std::string seen;
  for (const char* path : {"a.x.1", "b.x.1", "b.x.2", "c.d.e", "new.0.key"}) {
    seen += text_at(document, path);
  }
  EXPECT_EQ(seen, "23467");
  EXPECT_TRUE(document.root().find("new")->is_list());
}

TEST(Yaml, LimitsDepthWithAliasesExpanded) {
  const auto nest = [](int depth, const char* inner) {
    return repeated("[", depth) + inner + repeated("]", depth);
  };
  EXPECT_EQ(yaml_error(nest(64, "")), "no error");
  EXPECT_THAT(yaml_error(nest(65, "")), HasSubstr("limit of 64 deep"));
  EXPECT_THAT(yaml_error(repeated("{a: ", 100'000)), HasSubstr("limit of 64 deep"));
  EXPECT_THAT(yaml_error("a: &a " + nest(40, "") + "\nb: " + nest(40, "*a")),
              HasSubstr("limit of 64 deep"));
  EXPECT_THAT(yaml_error("&a [*a]"), HasSubstr("needs a finished anchor"));
}

TEST(Yaml, LimitsSizeWithAliasesExpanded) {
  std::string text = "a0: &a0 [1]\n";
  for (int i = 1; i < 30; ++i) {
    text += fmt::format("a{0}: &a{0} [{1}]\n", i, repeated(fmt::format("*a{},", i - 1), 9));
  }
  EXPECT_THAT(yaml_error(text), HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(yaml_error(std::string((1 << 20) + 1, ' '), {.bytes = 1 << 20}),
              HasSubstr("limit of 1 MiB"));
}

TEST(Yaml, LimitsListsAloneOrInTotal) {
  const std::string text = "- {a: [1, 2]}\n- {a: [3, 4]}";
  yaml::ListLimit limit{"a", 3, "things"};
  EXPECT_EQ(yaml_error(text, {.lists = {&limit, 1}}), "no error");
  limit.in_total = true;
  EXPECT_EQ(yaml_error(text, {.lists = {&limit, 1}}), "1.a: this is past the limit of 3 things");
}

}  // namespace
}  // namespace spotlit::test
