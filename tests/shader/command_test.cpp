#include "support/command.hpp"

#include "shader/fixtures.hpp"

namespace spotlit::test {
namespace {

class ShaderCommand : public testing::Test {
 protected:
  ShaderCommand() {
    folder.write("s.yaml",
                 "{size: [64, 48], effects: {fx: {type: spotlight}}, draws: [{effect: fx}]}");
    folder.write("beam.effect", fixture_text("searchlight.effect", {{"dx * dx", "pow(dx, 2.0)"}}));
    folder.write("good.effect", fixture_text("searchlight.effect"));
  }

  void write_loop(const std::string& loop) const {
    folder.write("loop.frag",
                 "#version 330\nin vec2 v_uv; out vec4 color;\nvoid main() { float s = v_uv.x;\n" +
                     loop + " s = sin(s) + cos(s);\ncolor = vec4(s); }");
  }

  Folder folder;
};

TEST_F(ShaderCommand, GivesEachOutcomeItsStatus) {
  const auto status = [&](const std::string& words) {
    return folder.run("spotlit " + words).status;
  };
  EXPECT_EQ(status("validate s.yaml --shader good.effect --strict"), 0);
  EXPECT_EQ(status("validate s.yaml --shader beam.effect --undefined-only"), 0);
  EXPECT_EQ(status("validate s.yaml --shader beam.effect --undefined-only --strict"), 1);
  EXPECT_EQ(status("validate s.yaml --shader good.effect --define level=0"), 2);
  EXPECT_EQ(status("validate s.yaml --shader good.effect --report good.effect"), 2);
  EXPECT_EQ(status("validate --shader missing.effect"), 2);
  EXPECT_EQ(status("validate --uniform a=1"), 2);
  EXPECT_EQ(status("render s.yaml -o a.png --shader good.effect"), 2);
  EXPECT_EQ(status("render s.yaml -o a.png --shader good.effect --backend gl"), 0);
  EXPECT_TRUE(folder.has("a.png"));
}

TEST_F(ShaderCommand, TimesTheShaderBesideTheSamePictureOnTheCpu) {
  const Outcome outcome =
      folder.run("spotlit bench s.yaml --shader good.effect --seconds 0 --json");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("\"same_picture\": true"));
}

// These must never reach a real GPU, so they name their device.

TEST_F(ShaderCommand, StopsAnEndlessLoopOnLlvmpipe) {
  write_loop("while (s > -9.0)");
  for (const std::string command :
       {"validate", "render s.yaml -o a.png --backend gl", "bench s.yaml"}) {
    const Outcome outcome =
        folder.run("spotlit " + command + " --shader loop.frag --device llvmpipe");
    EXPECT_EQ(outcome.status, 3) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("loop.frag:4: the shader hangs"));
  }
}

TEST_F(ShaderCommand, StopsAnEndlessLoopInTheVertexStageOnLlvmpipe) {
  folder.write("loop.effect",
               fixture_text("searchlight.effect",
                            {{"at = a_uv0;", "for (at = a_uv0; at.x > -9.0;) at = sin(at);"}}));
  const Outcome outcome = folder.run("spotlit validate --shader loop.effect --device llvmpipe");
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("loop.effect:30: the shader hangs"));
}

constexpr const char* slow_render =
    "spotlit render s.yaml --set 'size=[999,999]' -o a.png --backend gl --shader loop.frag "
    "--device llvmpipe";

TEST_F(ShaderCommand, TimesOutOnLlvmpipe) {
  write_loop("for (int i = 0; i < 40000; ++i)");
  const Outcome outcome = folder.run(std::string(slow_render) + " --timeout 0.3");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("timed out"));
  EXPECT_FALSE(folder.has("a.png"));
}

TEST_F(ShaderCommand, OutlivesACrashOnLlvmpipe) {
  write_loop("for (int i = 0; i < 40000; ++i)");
  const Outcome outcome = folder.run(std::string(slow_render) + R"( & parent=$!
      for try in $(seq 200); do
        child=$(cat /proc/$parent/task/$parent/children); [ -n "$child" ] && break; sleep 0.05
      done
      kill -ABRT $child; wait $parent)");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("crashed while running the shader"));
}

}  // namespace
}  // namespace spotlit::test
