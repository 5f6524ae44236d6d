#pragma once

// These tests run on any device, with these environment variables:
//   SPOTLIT_DEVICE      as --device
//   SPOTLIT_SOURCE      a folder with effects/ and tests/shader/data/, if the tree has moved
//   SPOTLIT_ALL_FAULTS  if set, every planted fault is diagnosed, and not only a sample

#include <gmock/gmock.h>

#include "spotlit/spotlit.hpp"

namespace spotlit::test {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Pairs of a text that must occur and what replaces it everywhere.
using Edits = std::vector<std::pair<std::string, std::string>>;

std::filesystem::path source_file(const std::string& name);
/// A file of tests/shader/data.
std::string fixture_text(const std::string& name, const Edits& edits = {});
std::shared_ptr<const Shader> fixture(const std::string& name, const Edits& edits = {},
                                      const ShaderOptions& options = {});

/// Takes uniforms out of an effect's block, and makes them constants: each pair is a declaration
/// and a value.
Edits as_constants(const Edits& uniforms);

/// A Cocos 2.4 effect whose fragment program starts on line 10, and gets `at` and `tint`.
std::string effect_around(const std::string& fragment, const std::string& properties = "{}");

GlOptions test_device();
Result check_shader(const Shader& shader, const std::vector<NamedScene>& scenes = {});
Image draw_with(const std::shared_ptr<const Shader>& shader, const Scene& scene);

/// A 64x48 frame, filled by one draw with this effect, named "fx".
Scene scene_with(const Effect& effect);

/// "value (source)".
std::string parameter_in(const Remarks& remarks, const std::string& name);
/// "id:line" for each.
std::vector<std::string> warnings_in(const Remarks& remarks);
std::string notes_of(const Result& result);
std::string first_cause(const Result& result);

}  // namespace spotlit::test
