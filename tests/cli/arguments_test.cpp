#include "cli/fixture.hpp"

namespace spotlit::test {
namespace {

using Arguments = CommandTest;

TEST_F(Arguments, EveryCommandHasHelpWithExamples) {
  EXPECT_THAT(succeeds("spotlit --version"), testing::MatchesRegex("spotlit [0-9.]+\n"));
  const std::string overview = succeeds("spotlit --help");
  EXPECT_THAT(overview, HasSubstr("Examples:"));
  for (const std::string name : {"render", "spotlight", "light", "view", "validate", "compare",
                                 "explain", "bench", "devices"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + name + " "));
    const std::string help = succeeds("spotlit " + name + " --help");
    EXPECT_THAT(help, HasSubstr("Examples:\n  spotlit " + name));
    EXPECT_EQ(succeeds("spotlit help " + name), help);
  }
}

TEST_F(Arguments, AMistakeExitsWith2AndSaysWhat) {
  fails("spotlit", "Usage:");
  fails("spotlit rendre", "did you mean 'render'?");
  fails("spotlit render still.yaml", "--output is required");
  fails("spotlit render -o a.png", "SCENE is required");
  const std::string render = "spotlit render still.yaml -o a.png ";
  fails(render + "--thread 2", "unknown option --thread; did you mean '--threads'?");
  fails(render + "--threads two", "--threads: expected a whole number, not 'two'");
  fails(render + "--threads -1", "--threads: -1 is outside the limit");
  fails(render + "--threads", "--threads needs N");
  fails(render + "--no-shortcuts=false", "--no-shortcuts takes no value");
  fails("spotlit spotlight in.png -o a.png --opaque=maybe", "--opaque: expected true or false");
  fails(render + "--backend gpu", "expected cpu, reference or gl, not 'gpu'");
  fails(render + "--require-gpu", "need --backend gl");
  fails(render + "-o b.png", "--output");
  fails(render + "moving.yaml", "moving.yaml");
  fails(render + "--quality 0", "1 to 100");
  EXPECT_FALSE(folder.has("a.png"));
}

TEST_F(Arguments, AnInstructionSetThatIsMissingExitsWith3) {
  const std::string foreign = available_isas().back() == Isa::neon ? "avx2" : "neon";
  fails("spotlit render still.yaml -o a.png --isa " + foreign, foreign, 3);
  fails("spotlit light in.png -o a.png --isa " + foreign, foreign, 3);
}

TEST_F(Arguments, EverySpellingMeansTheSame) {
  std::string command = "spotlit spotlight -o - ";
  const auto expect_same = [&](const std::vector<std::string>& spellings) {
    const std::string expected = succeeds(command + spellings[0] + " in.png");
    EXPECT_FALSE(expected == succeeds(command + "in.png")) << spellings[0];
    for (const std::string& words : spellings) {
      EXPECT_TRUE(succeeds(command + words + " in.png") == expected) << words;
    }
  };
  expect_same({"--center -1,-2.5", "--center -1 -2.5", "--center '[-1,-2.5]'", "--center=-1,-2.5",
               "--center -1, -2.5", "--center '[-1,' '-2.5]'", "--center '-1 -2.5'",
               "--centre -1 , -25e-1"});
  command += "--strength=.05 ";
  expect_same({"--ambient-inside false", "--ambient_inside=false", "--no-ambient-inside"});
  expect_same({"--opaque", "--opaque true", "--opaque=true", "--opaque yes", "--opaque 1"});
  expect_same({"--color 1,0,1", "--color 1 0 1 1", "--color '#ff00ff'", "--colour='#FF00FFff'"});
}

TEST_F(Arguments, AFileMayHaveAnyName) {
  const std::string expected = succeeds("spotlit spotlight in.png -o -");
  for (const std::string name : {"--radius", "[a],b.png", "a b,c.png", "light"}) {
    folder.write(name, folder.read("in.png"));
    EXPECT_TRUE(succeeds("spotlit spotlight -o - -- " + shell_word(name)) == expected) << name;
  }
}

}  // namespace
}  // namespace spotlit::test
