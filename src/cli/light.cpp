#include <algorithm>

#include "cli/effect_command.hpp"

namespace spotlit::cli {
namespace {

class LightCommand : public EffectCommand {
  void declare_effect(Options& options) override {
    declare_surface(options);
    declare_light(options);
  }

  void declare_surface(Options& options) {
    options.heading("Surface");
    declare_normal_map(options);
    options.choice<Highlight>(
        "--type", highlight_,
        {{"blinn_phong", Highlight::blinn_phong}, {"phong", Highlight::phong}},
        "The kind of highlight. Default: blinn_phong");
    const std::vector<KeyFlag> flags{
        {"--ambient", "ambient", "R,G,B",
         "Light that falls everywhere. Default: 0.1. Every colour may be one number, R,G,B "
         "on a 0..1 scale, or '#rrggbb'"},
        {"--shininess", "shininess", "N", "Higher makes a smaller highlight. Default: 32"},
        {"--specular", "specular", "N",
         "Strength of the highlight. Default: 0.2, or 1 with --intensity or --lights"},
        {"--eye", "eye", "X,Y,Z", "Default: over the middle"},
        {"--space", "space", "pixels|ndc",
         "Units: pixels from the top left (default), or -1..1 with y up"},
        {"--lights", "lights", "YAML",
         "Several lights, as a scene file lists them. The options below change the first"},
    };
    declare_keys(options, flags);
  }

  void declare_light(Options& options) {
    options.heading("Light");
    const std::vector<KeyFlag> flags{
        {"--position", "lights.0.position", "X,Y,Z",
         "Z is the height over the image. Default: over its upper left part"},
        {"--direction", "lights.0.direction", "X,Y,Z",
         "The way that parallel light travels, in place of a position"},
        {"--color,--colour", "lights.0.color", "R,G,B", "Default: white"},
        {"--intensity", "lights.0.intensity", "N",
         "Default: the most at which white does not burn out"},
        {"--light-ambient", "lights.0.ambient", "R,G,B",
         "Ambient light in the light's own colour. Default: 0"},
        {"--radius", "lights.0.radius", "N", "How far it reaches. Default: no limit"},
        {"--feather", "lights.0.feather", "N", "Width of that edge. Default: 0"},
        {"--falloff", "lights.0.falloff", "C,L,Q",
         "Divides the light by C + L D + Q D^2 at distance D. Default: 1,0,0"},
        {"--cone", "lights.0.cone", "YAML",
         "Such as '{direction: [0, 1, -1], inner: 20, outer: 30}'"},
        {"--cone-direction", "lights.0.cone.direction", "X,Y,Z", "Default: 0,0,-1"},
        {"--cone-inner", "lights.0.cone.inner", "DEGREES",
         "Half-angle of full brightness. Default: 0"},
        {"--cone-outer", "lights.0.cone.outer", "DEGREES", "Half-angle at which the light ends"},
    };
    declare_keys(options, flags);
  }

  [[nodiscard]] std::string base_effect() const override {
    const std::string light = is_given("lights.0.direction") ? "{}" : "{position: [0, 0, 0]}";
    const std::string type = highlight_ == Highlight::phong ? "phong" : "blinn_phong";
    return "{type: " + type + ", lights: [" + light + "]}";
  }

  /// A scene's defaults reach 2.1 times white in the highlight, which would burn a photo out.
  void suit_image(Effect& effect, int width, int height) const override {
    auto& lighting = std::get<Lighting>(effect);
    if (is_given("lights")) return;
    Light& light = lighting.lights.front();
    if (light.position && !is_given("lights.0.position")) {
      light.position = lighting.space == Space::ndc
                           ? Vec3{-0.3, 0.4, 0.8}
                           : Vec3{0.35 * width, 0.3 * height, 0.2 * (width + height)};
    }
    if (is_given("lights.0.intensity")) return;
    if (!is_given("specular")) lighting.specular = 0.2;
    const auto brightest = [](const Color& color) { return std::max({color.r, color.g, color.b}); };
    const double room = std::max(1 - brightest(lighting.ambient), 0.25);
    light.intensity = room / (1 + lighting.specular + brightest(light.ambient));
  }

  Highlight highlight_ = Highlight::blinn_phong;
};

const Registration<LightCommand> light_registration(
    {"light", "Light images with Blinn-Phong or Phong shading", R"(
  spotlit light wall.png --normal-map wall_n.png -o lit.png
  spotlit light hero.png -o lit.png --position 40,-20,90 --color 1,0.9,0.7 --shininess 64
  spotlit light tiles/*.png -o lit/ --direction 1,1,-1
)"});

}  // namespace
}  // namespace spotlit::cli
