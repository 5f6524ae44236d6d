#include <algorithm>

#include "cli/effect_command.hpp"

namespace spotlit::cli {
namespace {

class SpotlightCommand : public EffectCommand {
  void declare_effect(Options& options) override {
    options.heading("Spotlight");
    const std::vector<KeyFlag> flags{
        {"--center,--centre", "center", "X,Y", "Default: the middle"},
        {"--radius", "radius", "N", "Of full brightness. Default: a quarter of the shorter side"},
        {"--feather", "feather", "N",
         "Width of the soft edge. Default: a quarter of the shorter side, or with --radius a "
         "twentieth of the height"},
        {"--strength", "strength", "N", "Brightness inside. Default: 1"},
        {"--ambient", "ambient", "N", "Brightness outside. Default: 0.1"},
        {"--color,--colour", "color", "R,G,B",
         "On a 0..1 scale; also one number, R,G,B,A or '#rrggbb'. Default: white"},
        {"--aspect", "aspect", "N", "Scales x distances. Default: a circle"},
        {"--space", "space", "pixels|ndc",
         "Units: pixels from the top left (default), or -1..1 with y up"},
        {"--opaque", "opaque", "", "Ignore the image's alpha"},
        {"--ambient-inside", "ambient_inside", "",
         "With false, a weak light is darker than its surroundings. Default: true"},
    };
    declare_keys(options, flags);
  }

  [[nodiscard]] std::string base_effect() const override { return "{type: spotlight}"; }

  /// A scene's default is a torch beam, which would leave nearly all of a photo dark.
  void suit_image(Effect& effect, int width, int height) const override {
    auto& spot = std::get<Spotlight>(effect);
    if (spot.radius) return;
    const double unit = spot.space == Space::ndc ? 2.0 / height : 1;
    spot.radius = std::min(width, height) * unit / 4;
    if (!spot.feather) spot.feather = spot.radius;
  }
};

const Registration<SpotlightCommand> spotlight_registration({"spotlight",
                                                             "Put a spotlight on images", R"(
  spotlit spotlight photo.jpg -o lit.png
  spotlit spotlight photo.jpg -o lit.png --center 400,300 --radius 120 --feather 60
  spotlit spotlight sprites/*.png -o lit/ --ambient 0.3 --color '#ffe0b0'
)"});

}  // namespace
}  // namespace spotlit::cli
