#include <algorithm>
#include <cmath>
#include <map>

#include "embedded/suite_yaml.hpp"
#include "scene/painted.hpp"
#include "shading/equations.hpp"
#include "spotlit/scene_file.hpp"
#include "spotlit/validate.hpp"
#include "validate/suite_textures.hpp"

namespace spotlit {
namespace {

/// From 0 to 1, with no visible pattern.
double speckle(int x, int y) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(x) * 0x9e3779b1 + static_cast<std::uint32_t>(y) * 0x85ebca77;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
  return (bits ^ bits >> 13) * 0x1p-32;
}

Color normal_color(double right, double up, double out) {
  const auto n = shading::normalize(shading::Vector<double>{right, up, out});
  return {(n.x + 1) / 2, (n.y + 1) / 2, (n.z + 1) / 2};
}

constexpr int tile_pixels = 25;

/// Glazed tiles whose colours drift across the wall, so that no flip or swap leaves it the same.
Color tile_color(int x, int y) {
  const int column = x / tile_pixels;
  const int row = y / tile_pixels;
  const double grain = 0.88 + 0.12 * speckle(x, y);
  if (x % tile_pixels == 0 || y % tile_pixels == 0) return grey(0.35 * grain);
  const double own = 0.25 * speckle(column + 1000, row);
  return {grain * (0.85 - 0.04 * column + own), grain * (0.45 + 0.045 * row + own),
          grain * (0.35 + 0.045 * column + own / 2)};
}

Color tile_normal(int x, int y) {
  const auto bevel = [](int i) { return 0.8 * std::pow((i % tile_pixels - 12.5) / 12.5, 5); };
  return normal_color(bevel(x) + 0.08 * (speckle(x / tile_pixels, y / tile_pixels) - 0.5),
                      -bevel(y), 1);
}

Vec2 on_orb(int x, int y) { return {(x - 31.5) / 30, (31.5 - y) / 30}; }

Color orb_color(int x, int y) {
  const Vec2 p = on_orb(x, y);
  const double alpha = (1 - std::hypot(p.x, p.y)) * 4;
  if (alpha < 0.01) return {0, 0, 0, 0};
  const double band = (x + 2 * y) % 32 < 16 ? 1 : 0.8;
  return {band * (0.8 + 0.2 * p.y), band * (0.7 - 0.2 * p.x), 0.45 + 0.1 * speckle(x, y), alpha};
}

Color orb_normal(int x, int y) {
  const Vec2 p = on_orb(x, y);
  return normal_color(p.x, p.y, std::sqrt(std::max(1 - p.x * p.x - p.y * p.y, 0.05)));
}

}  // namespace

Texture validation::suite_texture(std::string_view name) {
  const bool normals = name.ends_with("_normals");
  if (name.starts_with("orb")) return painted(64, 64, normals ? orb_normal : orb_color);
  return painted(320, 200, normals ? tile_normal : tile_color);
}

std::vector<NamedScene> builtin_suite() {
  std::map<std::string, Texture> textures;
  const LoadOptions options{.threads = 1, .load_texture = [&](const std::filesystem::path& path) {
                              Texture& texture = textures[path.filename()];
                              if (!texture)
                                texture = validation::suite_texture(path.filename().string());
                              return texture;
                            }};
  constexpr std::string_view marker = "\n--- # ";
  const std::string_view text = embedded::suite_yaml;
  std::vector<NamedScene> scenes;
  for (std::size_t at = text.find(marker); at != std::string_view::npos;) {
    const std::size_t start = at + marker.size();
    const std::size_t body = text.find('\n', start);
    at = text.find(marker, body);
    const std::string name(text.substr(start, body - start));
    scenes.push_back({name, SceneFile::parse(text.substr(body, at - body), name, options).scene()});
  }
  return scenes;
}

}  // namespace spotlit
