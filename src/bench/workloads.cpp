#include "bench/workloads.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "scene/image_memory.hpp"
#include "spotlit/error.hpp"
#include "spotlit/limits.hpp"

namespace spotlit {
namespace {

using bench::Placement;
using bench::Shading;

struct Recipe {
  std::string_view name;
  Scene (*make)(const Workload&, int count);
  std::size_t most = 0;  ///< For a name that ends in N, the largest count.
};

template <Shading shading, Placement placement = Placement::one_to_one>
Scene layer(const Workload& workload, int /*count*/) {
  return bench::layer_scene(workload, shading, placement);
}

template <Blend blend>
Scene blended(const Workload& workload, int /*count*/) {
  return bench::blended_scene(workload, blend);
}

Scene gradient_layer(const Workload& workload, int /*count*/) {
  return bench::gradient_scene(workload);
}

Scene crowd(const Workload& workload, int /*count*/) { return bench::crowd_scene(workload, 2000); }

/// No sprite hides any other.
Scene translucent_crowd(const Workload& workload, int count) {
  Scene scene = crowd(workload, count);
  for (Draw& draw : scene.draws) draw.color.a = 0.8;
  return scene;
}

constexpr auto recipes = std::to_array<Recipe>({
    {"copy", layer<Shading::unlit>},
    {"spotlight", layer<Shading::spotlight>},
    {"blinn_phong", layer<Shading::blinn_phong>},
    {"normal_mapped_8", layer<Shading::normal_mapped_8>},
    {"copy_bilinear", layer<Shading::unlit, Placement::bilinear>},
    {"spotlight_bilinear", layer<Shading::spotlight, Placement::bilinear>},
    {"blinn_phong_bilinear", layer<Shading::blinn_phong, Placement::bilinear>},
    {"normal_mapped_8_bilinear", layer<Shading::normal_mapped_8, Placement::bilinear>},
    {"phong", layer<Shading::phong>},
    {"spotlight_nearest", layer<Shading::spotlight, Placement::nearest>},
    {"spotlight_rotated", layer<Shading::spotlight, Placement::rotated>},
    {"blinn_phong_mesh", layer<Shading::blinn_phong, Placement::mesh>},
    {"spotlight_gradient", gradient_layer},
    {"blend_over", blended<Blend::over>},
    {"blend_add", blended<Blend::add>},
    {"blend_multiply", blended<Blend::multiply>},
    {"crowd", crowd},
    {"crowd_translucent", translucent_crowd},
    {"crowd_N", bench::crowd_scene, limits::draws},
    {"sprites_N", bench::sprites_scene, limits::draws},
    {"rectangles_N", bench::rectangles_scene, limits::draws},
    {"lights_N", bench::lights_scene, limits::lights},
});

int count_in(const Workload& workload, const Recipe& recipe) {
  const std::string_view digits = std::string_view(workload.name).substr(recipe.name.size() - 1);
  std::size_t count = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), count).ptr;
  if (end == digits.data() + digits.size() && count >= 1 && count <= recipe.most) {
    return static_cast<int>(count);
  }
  throw Error(ErrorKind::bad_input, fmt::format("in the workload {}, N is a number from 1 to {}",
                                                recipe.name, recipe.most));
}

}  // namespace

std::vector<std::string_view> workload_names() {
  std::vector<std::string_view> names;
  names.reserve(recipes.size());
  for (const Recipe& recipe : recipes) names.push_back(recipe.name);
  return names;
}

std::vector<Workload> short_matrix() {
  return {{"copy"},
          {"spotlight"},
          {"blinn_phong"},
          {"normal_mapped_8"},
          {"spotlight_bilinear"},
          {"blinn_phong_bilinear"},
          {"normal_mapped_8_bilinear"},
          {"spotlight_rotated"},
          {"blend_add"},
          {"crowd"},
          {"sprites_1000"},
          {"lights_10"},
          {"blinn_phong", 64, 64},
          {"blinn_phong", 1279, 719},
          {"blinn_phong", 3840, 2160}};
}

Scene make_scene(const Workload& workload) {
  check_image_size(workload.width, workload.height);
  for (const Recipe& recipe : recipes) {
    if (recipe.most == 0 && workload.name == recipe.name) return recipe.make(workload, 0);
    if (recipe.most > 0 &&
        workload.name.starts_with(recipe.name.substr(0, recipe.name.size() - 1))) {
      return recipe.make(workload, count_in(workload, recipe));
    }
  }
  std::string problem = fmt::format("there is no workload named '{}'; there are", workload.name);
  for (const Recipe& recipe : recipes) problem.append(" ").append(recipe.name);
  throw Error(ErrorKind::bad_input, problem);
}

}  // namespace spotlit
