#include "shader/identify/spelled_light.hpp"

#include <algorithm>
#include <cmath>

#include "scene/resolve.hpp"
#include "shader/sweep/sprites.hpp"
#include "shader/sweep/trial.hpp"
#include "shading/equations.hpp"
#include "spotlit/limits.hpp"
#include "validate/fitting/least_squares.hpp"

namespace spotlit::shader {
namespace {

using validation::Column;
using Channels = std::array<Column, 3>;

constexpr const char* position_key = "lights.0.position";
constexpr const char* color_key = "lights.0.color";

/// A model's best colours, which enter the picture linearly.
struct Colouring {
  Model model;
  Numbers ambient{};
  Numbers color{};
  double error = 1e9;  ///< The root mean square, in steps.
};

Model with_constant(Model model, const std::string& key, const Numbers& value) {
  model.set_fitted(key, value);
  return model;
}

class SpelledLight {
 public:
  SpelledLight(Examiner& examiner, const Model& blank, const Keys& constants,
               const Literals& literals)
      : shader_(examiner.shader()), constants_(constants), literals_(literals) {
    // The Cocos eye and the sprite's depth both change with the frame.
    look(examiner, blank, 192, 128, {{"light.position", {-0.5, -0.4, 0.4}}});
    look(examiner, blank, 960, 120, {{"light.color", {0.3, 0.5, 0.9}}});
    look(examiner, blank, 120, 640, {});
  }

  [[nodiscard]] Colouring best_of(const std::vector<Model>& forms) const {
    Colouring best{forms.front()};
    const auto consider = [&](const Model& model) {
      // What no picture can tell apart goes to the earlier choice.
      if (Colouring next = coloured(model); next.error < best.error * 0.99) best = std::move(next);
    };
    for (const Model& form : forms) {
      for (const Model& placed : placements(form)) {
        for (const Model& model : choices(placed, "shininess", 1, 1e5)) consider(model);
      }
    }
    const Model placed = best.model;
    for (const Model& shiny : choices(placed, "shininess", 1, 1e5)) {
      for (const Model& model : choices(shiny, "specular", 0, 10)) consider(model);
    }
    return best;
  }

  /// The model with its colours, tidied by up to `share`.
  [[nodiscard]] Model finished(const Colouring& found, double share) const {
    Model model = found.model;
    Numbers ambient = found.ambient;
    if (is_constant("ambient") && is_constant(color_key)) {
      // Both forms give the same pictures, so only the source can tell them apart.
      Numbers untinted = ambient;
      for (int c = 0; c < 3; ++c) untinted[c] /= std::max(found.color[c], 1e-3);
      model.variant.tinted_ambient =
          strangeness(untinted) < strangeness(ambient) / 4 && strangeness(ambient) > 0.02;
      if (model.variant.tinted_ambient) ambient = untinted;
    }
    for (const auto& [key, value] : {std::pair{"ambient", ambient}, {color_key, found.color}}) {
      if (is_constant(key))
        model = with_constant(model, key, tidied(value, literals_.sizes, share));
    }
    return model;
  }

 private:
  static constexpr std::size_t most_choices = 12;

  struct View {
    Trial trial;
    std::vector<Vec2> pixels{};
  };

  [[nodiscard]] bool is_constant(std::string_view key) const {
    return std::ranges::count(constants_, key) > 0;
  }

  /// How far the components lie from the numbers in the source.
  [[nodiscard]] double strangeness(const Numbers& value) const {
    const Numbers spelled = tidied(value, literals_.sizes, 1e9);
    double sum = 0;
    for (std::size_t i = 0; i < value.size(); ++i) sum += std::abs(value[i] - spelled[i]);
    return sum;
  }

  /// Draws a probe, and samples its gains.
  void look(Examiner& examiner, const Model& blank, int width, int height, const Values& values) {
    View& view = views_.emplace_back(
        View{{"probe", SpriteSets(shader_).chart(width, height, false), values}});
    const BoundTrial bound = bind_trial(shader_, view.trial, blank);
    const Image picture = examiner.paint(bound.scene, bound.binding);
    const Texture& texture = view.trial.scene.draws[0].texture;
    // A slanted lattice, in which few points share a row or a column.
    constexpr int side = 24;
    for (int i = 0; i < side * side; ++i) {
      const int x = (i % side * side + i / side) * width / (side * side);
      const int y = i * height / (side * side);
      view.pixels.push_back({x + 0.5, y + 0.5});
      for (int c = 0; c < 3; ++c) {
        const double texel = texture ? texture.view().at(x, y)[c] : 255;
        const double seen = picture.view().at(x, y)[c];
        gains_[c].push_back(seen / texel);
        weights_[c].push_back(seen < 255 ? texel * texel : 0);
      }
    }
  }

  /// The form with its light at each point that the source spells.
  [[nodiscard]] std::vector<Model> placements(const Model& form) const {
    if (!is_constant(position_key)) return {form};
    const double depth =
        sprite_depth(space_of(form.constants), canvas_of(shader_, views_[0].trial.scene));
    std::vector<Model> models;
    for (Numbers point : literals_.triples) {
      if (models.size() >= 2 * most_choices) break;
      if (!std::ranges::all_of(point, [](double x) { return std::abs(x) < 1e5; })) continue;
      models.push_back(with_constant(form, position_key, point));
      if (depth == 0) continue;
      point[2] -= depth;
      models.push_back(with_constant(form, position_key, point));
      models.back().depth_at_fitting = depth;
    }
    return models;
  }

  /// The model with each literal of a range for the key. A shininess is likelier to be large.
  [[nodiscard]] std::vector<Model> choices(const Model& model, const std::string& key, double low,
                                           double high) const {
    std::vector<Model> models;
    if (!is_constant(key) || key == "specular") models.push_back(model);
    if (!is_constant(key)) return models;
    for (const double number : Numbers(literals_.sizes.rbegin(), literals_.sizes.rend())) {
      if (number < low || number > high || models.size() == most_choices) continue;
      models.push_back(with_constant(model, key, {number}));
    }
    return models;
  }

  /// The gains with these greys for the ambient and the light, where they are constants.
  [[nodiscard]] Channels predicted(Model model, double ambient, double color) const {
    if (is_constant("ambient")) set_value(model.constants, "ambient", {ambient});
    if (is_constant(color_key)) set_value(model.constants, color_key, {color});
    Channels gains;
    for (const auto& [trial, pixels] : views_) {
      const auto lit =
          std::get<ResolvedLighting>(resolve(*bind_trial(shader_, trial, model).binding.effect,
                                             trial.scene.width, trial.scene.height));
      for (const Vec2 pixel : pixels) {
        const Vec2 p = lit.to_space(pixel.x, pixel.y);
        const auto [r, g, b] = shading::lighting_gain(lit.material, lit.lights, p.x, p.y,
                                                      shading::Vector<double>{0, 0, 1});
        gains[0].push_back(r);
        gains[1].push_back(g);
        gains[2].push_back(b);
      }
    }
    return gains;
  }

  [[nodiscard]] Colouring coloured(const Model& model) const {
    const Channels base = predicted(model, 0, 0);
    const Channels with_ambient = is_constant("ambient") ? predicted(model, 1, 0) : base;
    const Channels with_color = is_constant(color_key) ? predicted(model, 0, 1) : base;
    Colouring found{model};
    double squares = 0;
    double count = 0;
    for (int c = 0; c < 3; ++c) {
      const auto above_base = [&](Column column) {
        std::ranges::transform(column, base[c], column.begin(), std::minus{});
        return column;
      };
      const std::vector<Column> terms{above_base(with_ambient[c]), above_base(with_color[c])};
      const Column target = above_base(gains_[c]);
      const Numbers solved = validation::LeastSquares(terms, target, weights_[c]).solve(0);
      const double ambient = found.ambient.emplace_back(std::clamp(solved[0], 0.0, limits::factor));
      const double color = found.color.emplace_back(std::clamp(solved[1], 0.0, limits::factor));
      for (std::size_t i = 0; i < target.size(); ++i) {
        const double residual = target[i] - ambient * terms[0][i] - color * terms[1][i];
        squares += weights_[c][i] * residual * residual;
        count += weights_[c][i] > 0 ? 1 : 0;
      }
    }
    if (count > 0) found.error = std::sqrt(squares / count);
    return found;
  }

  const Shader& shader_;
  const Keys& constants_;
  const Literals& literals_;
  std::vector<View> views_;
  Channels gains_;    ///< At every view's pixels in turn.
  Channels weights_;  ///< They turn gains into steps, and are zero where a pixel is clipped.
};

}  // namespace

std::vector<Model> spelled_lights(Examiner& examiner, const std::vector<Model>& forms,
                                  const Keys& constants, const Literals& literals) {
  const bool colours_constant =
      std::ranges::count(constants, "ambient") > 0 && std::ranges::count(constants, color_key) > 0;
  std::vector<Model> likely = forms;
  std::erase_if(likely,
                [&](const Model& form) { return colours_constant && form.variant.tinted_ambient; });
  const bool reflects = glsl::mentions(examiner.shader().stages.fragment.tokens, "reflect");
  std::stable_partition(likely.begin(), likely.end(), [&](const Model& form) {
    return (std::get<Lighting>(form.constants).highlight == Highlight::phong) == reflects;
  });

  const SpelledLight search(examiner, likely.front(), constants, literals);
  const Colouring best = search.best_of(likely);
  constexpr double rounding_and_a_little = 0.45;
  if (!(best.error < rounding_and_a_little)) return {};
  return {search.finished(best, 0.08), search.finished(best, 0.01), search.finished(best, 0)};
}

}  // namespace spotlit::shader
