#include "spotlit/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bounds/byte_bounds.hpp"
#include "reference/coverage.hpp"
#include "reference/fragment.hpp"
#include "spotlit/error.hpp"

namespace spotlit {
namespace {

using Numbers = std::vector<double>;

Numbers numbers(const Color& c) { return {c.r, c.g, c.b, c.a}; }
Numbers numbers(const shading::Vector<double>& v) { return {v.x, v.y, v.z}; }
Numbers numbers(const shading::Rgb<double>& c) { return {c.r, c.g, c.b}; }

/// Paints one pixel with the reference, noting each step.
class Narrator {
 public:
  Narrator(const Scene& scene, Explanation& out)
      : scene_(scene),
        out_(out),
        effects_(resolve_effects(scene)),
        frame_(reference::blend(Blend::over, scene.background, {0, 0, 0, 0})) {}

  void narrate() {
    begin("background");
    add("D", numbers(frame_), "the frame, premultiplied");
    for (std::size_t i = 0; i < scene_.draws.size(); ++i) {
      std::size_t index = 0;
      for_each_triangle(scene_, scene_.draws[i], [&](const Triangle& triangle) {
        if (reference::Coverage(triangle).covers(out_.x, out_.y)) paint(i, index, triangle);
        ++index;
      });
    }
    const double alpha = frame_.a;
    const double scale = alpha > 0 ? 255 / alpha : 0;
    const Numbers exact{frame_.r * scale, frame_.g * scale, frame_.b * scale, alpha * 255};
    begin("result");
    add("exact", exact, "in steps, with straight alpha");
    if (std::lrint(exact[3]) == 0) return;
    std::ranges::transform(exact, out_.pixel.begin(),
                           [](double v) { return static_cast<std::uint8_t>(std::lrint(v)); });
  }

 private:
  void begin(std::string title) { out_.steps.push_back({std::move(title)}); }

  void add(const char* name, Numbers value, const char* meaning) {
    out_.steps.back().terms.push_back({name, std::move(value), meaning});
  }

  void paint(std::size_t draw_index, std::size_t triangle_index, const Triangle& triangle) {
    const Draw& draw = scene_.draws[draw_index];
    const ResolvedEffect* effect = draw.effect.empty() ? nullptr : &effects_.at(draw.effect);
    const reference::Fragment f =
        reference::FragmentShader(scene_, draw, effect, triangle).shade(out_.x, out_.y);
    name_ = draw.mesh ? fmt::format("draw {}, triangle {}", draw_index, triangle_index)
                      : fmt::format("draw {}", draw_index);
    begin(name_ + (f.discarded ? ": discarded by the alpha test" : ": texture"));
    add("uv", {f.uv.x, f.uv.y}, "texture coordinates");
    add("t", numbers(f.texel), "the filtered texel");
    add("o", numbers(f.tinted), "t * color");
    if (f.discarded) return;

    if (effect != nullptr) {
      begin(fmt::format("{}: effect '{}'", name_, draw.effect));
      std::visit([&](const auto& resolved) { light(resolved, f); }, *effect);
    }
    frame_ = reference::blend(draw.blend, f.shaded, frame_);
    begin(fmt::format("{}: blend {}", name_,
                      std::array{"over", "add", "multiply"}.at(static_cast<int>(draw.blend))));
    add("k", numbers(f.gain), "the effect's gain");
    add("s", {f.shaded.r, f.shaded.g, f.shaded.b}, "clamp(o.rgb * k, 0, 1)");
    add("a", {f.shaded.a}, "alpha");
    add("D", numbers(frame_), "the frame, premultiplied");
  }

  Vec2 point(const SpaceMap& to_space) {
    const Vec2 p = to_space(out_.x + 0.5, out_.y + 0.5);
    add("P", {p.x, p.y, 0},
        to_space.space == Space::ndc ? "the point, in ndc" : "the point, in pixels");
    return p;
  }

  void light(const ResolvedSpotlight& spot, const reference::Fragment& /*fragment*/) {
    const Vec2 p = point(spot.to_space);
    const double distance = shading::spotlight_distance(spot.parameters, p.x, p.y);
    add("d", {distance}, "distance from the center, after aspect");
    add("fade", {shading::fade(distance, spot.parameters.edge)},
        "1 inside the radius, 0 past the feather");
    add("strength", {spot.parameters.strength}, "scales the fade");
    add("ambient", {spot.parameters.ambient}, "the floor");
    add("color", numbers(spot.parameters.color), "scales the larger of the two");
  }

  void light(const ResolvedLighting& lit, const reference::Fragment& f) {
    const Vec2 p = point(lit.to_space);
    const auto view = shading::view_direction(lit.material.eye, p.x, p.y);
    add("N", numbers(f.normal), "the surface normal");
    add("V", numbers(view), "towards the eye");
    add("ambient", numbers(lit.material.ambient), "the effect's, plus every light's");
    for (std::size_t i = 0; i < lit.lights.size(); ++i) {
      const auto& values = lit.lights[i];
      const auto terms = shading::light_terms(lit.material, values, p.x, p.y, f.normal, view);
      begin(fmt::format("{}: light {}{}", name_, i, terms.reach == 0 ? " does not reach" : ""));
      if (terms.reach == 0) continue;
      add("L", numbers(terms.to_light), "towards the light");
      add("N.L", {terms.diffuse}, "diffuse, at least 0");
      if (lit.material.phong) {
        const auto mirrored = shading::mirror(terms.to_light, f.normal);
        add("R", numbers(mirrored), "reflect(-L, N)");
        add("V.R", {shading::dot(view, mirrored)}, "the highlight's cosine");
      } else {
        const auto half = shading::normalize(terms.to_light + view);
        add("H", numbers(half), "normalize(L + V)");
        add("N.H", {shading::dot(f.normal, half)}, "the highlight's cosine");
      }
      add("highlight", {terms.highlight}, "that cosine to the power of shininess");
      add("reach", {terms.reach}, "radius * falloff * cone");
      add("adds", numbers(shading::add_light<double>({}, values, terms, lit.material.specular)),
          "color * intensity * reach * (N.L + specular * highlight)");
    }
  }

  const Scene& scene_;
  Explanation& out_;
  std::map<std::string_view, ResolvedEffect> effects_;
  Color frame_;
  std::string name_;
};

}  // namespace

Explanation explain(const Scene& scene, int x, int y, Profile profile) {
  check(scene);
  if (x < 0 || y < 0 || x >= scene.width || y >= scene.height) {
    throw Error(ErrorKind::bad_input, fmt::format("pixel ({}, {}) is outside the {}x{} frame", x, y,
                                                  scene.width, scene.height));
  }
  Explanation result{x, y};
  Narrator(scene, result).narrate();

  const bounds::Model model(scene, bounds::allowances_of(profile));
  bounds::Evaluator evaluator(model);
  for (const bounds::Channels& range : evaluator.at(x, y).ranges) {
    const bounds::ByteBounds bytes = byte_bounds(model, range, nullptr);
    const Explanation::Bounds allowed{bytes.low, bytes.high};
    if (std::ranges::count(result.bounds, allowed) == 0) result.bounds.push_back(allowed);
  }
  return result;
}

std::string text_report(const Explanation& explanation) {
  std::string text = fmt::format("pixel ({}, {})\n", explanation.x, explanation.y);
  const auto line = [&](std::string_view name, const std::string& value, std::string_view meaning) {
    text += fmt::format("  {:<10}{:<38} {}\n", name, value, meaning);
  };
  for (const auto& [title, terms] : explanation.steps) {
    text += fmt::format("\n{}\n", title);
    for (const auto& [name, value, meaning] : terms) {
      std::string list;
      for (const double number : value) list += fmt::format(" {:.4f}", number + 0.0);
      line(name, list, meaning);
    }
  }
  const Rgba8& p = explanation.pixel;
  line("pixel", fmt::format(" {} {} {} {}", p[0], p[1], p[2], p[3]), "rounded");
  for (const auto& allowed : explanation.bounds) {
    std::string list;
    for (int c = 0; c < 4; ++c) list += fmt::format(" {}..{}", allowed.low[c], allowed.high[c]);
    const bool first = &allowed == explanation.bounds.data();
    line(first ? "bounds" : "or", list,
         first ? "what a correct GPU may give" : "on the other side of an edge");
  }
  return text;
}

}  // namespace spotlit
