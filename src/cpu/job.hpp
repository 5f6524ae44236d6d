#pragma once

#include <cstddef>
#include <cstdint>

#include "scene/geometry.hpp"
#include "shading/parameters.hpp"

// What the portable code hands to a kernel. It is plain data, because a function that a kernel
// shared with other code could be linked in with instructions that the CPU lacks.
namespace spotlit::cpu {

inline constexpr int tile_width = 256;
inline constexpr int tile_height = 32;

/// A Gradient over pixel indices in fixed point. Its arithmetic wraps and is exact, so a pixel's
/// value does not depend on where a tile or a vector starts.
struct FixedGradient {
  static constexpr int fraction_bits = 31;
  static constexpr std::uint64_t one = std::uint64_t{1} << fraction_bits;

  std::uint64_t origin;
  std::uint64_t per_x;
  std::uint64_t per_y;
};

/// How a map's texels lie under the pixels. All three samplers give the same bits.
enum class Layout : std::uint8_t {
  contiguous,  ///< A row of pixels is a run of texels.
  upright,     ///< Columns of pixels follow columns of texels, at most two texels apart.
  any,
};

enum class AlphaMode : std::uint8_t { ignored, straight, premultiplied };

struct Map {
  const std::uint8_t* texels;  ///< The region's top left. Null where there is no normal map.
  int stride;                  ///< In texels.
  int last_column, last_row;
  FixedGradient column, row;  ///< The whole part names a texel; the rest weighs the next one.
  bool linear;
  Layout layout;
  AlphaMode alpha;
};

/// Everything about one rectangle or triangle but its outline and its effect.
struct Surface {
  Map texture;
  Map normals;
  shading::Tangents<float> tangents;
  shading::Rgb<float> tint;  ///< White where the tint varies.
  float tint_alpha;
  FixedGradient varying_tint[4];
  bool tint_varies;
  float alpha_test;
  bool drops_alpha;  ///< a = (drops_alpha ? 1 : o.a) * effect_alpha.
  float effect_alpha;
  Blend blend;
  bool opaque;  ///< Its pixels do not depend on what lies under them.
  bool trims;   ///< Clear pixels may go unlit.
};

/// A shininess, with what the vector power function needs to know about it.
struct Exponent {
  float series[3];   ///< Of n log2 cos in odd powers of u.
  float per_octave;  ///< What halving cos^2 adds to it.
  float cutoff;      ///< Powers below 2^cutoff count as 0.
  /// How many terms of the series do without range reduction: 2, 3, or 0 for none.
  int terms;
  bool dull;  ///< A cosine good to a few units in the last place will do.
};

struct Material {
  shading::Vector<float> eye;
  shading::Rgb<float> ambient;
  Exponent shininess;
  float specular;
  bool phong;
};

/// An effect in floats. Positions count from the middle of the frame, which keeps one more bit.
struct EffectParameters {
  float middle_x, middle_y;  ///< In pixel indices.
  float scale_x, scale_y;
  shading::SpotlightParameters<float> spotlight;
  Material material;
};

/// How the gain k is found over one job.
enum class Gain : std::uint8_t { unlit, inside_spot, outside_spot, ambient, spotlight, lights };

/// Covered pixels of one row, from `left` up to but excluding `right`.
struct Row {
  int left;
  int right;
};

/// A run of pixels and its place in the planes of Scratch.
struct Span {
  int x, y, count;
  int texel_slot;  ///< In the texel planes.
  int slot;        ///< In the others, which leave out clear pixels at a run's ends.
};

/// Spans are shaded a batch at a time, packed end to end, so that short ones still fill vectors.
inline constexpr int batch_pixels = 512;
/// A loop may run a few vectors past its last pixel.
inline constexpr int overrun = 64;

struct Batch {
  Span spans[tile_height];
  int span_count;
  int pixel_count;
};

/// The state of an upright sampler: which texel each column takes, and two stretched texel rows.
struct alignas(64) UprightCache {
  std::int32_t columns[tile_width + overrun];
  float weights[tile_width + overrun];
  float rows[2][4][tile_width + overrun];
};

/// One thread's working memory. Colours are on a 0..255 scale, and alpha on 0..1.
struct alignas(64) Scratch {
  using Plane = float[batch_pixels + overrun];
  Plane texel[4];
  Plane gain[3];
  Plane x, y;
  Plane normal[3];
  Plane view[3], facing;
  Plane diffuse, along, across2, reach;  ///< Of one light at a time.
  // Where each pixel's texels are, and their weights across and down.
  std::int32_t indices[batch_pixels + overrun];
  Plane weights[2];
  UprightCache texture_cache, normal_cache;
  /// The tile, premultiplied, by row and then channel.
  float tile[tile_height][4][tile_width + 16];
};

struct Target {
  Box tile;  ///< A tile, or the piece of one that is being drawn.
  std::uint8_t* frame;
  std::ptrdiff_t stride;
  shading::Rgb<float> background;  ///< Premultiplied.
  float background_alpha;
  bool direct;  ///< Every draw in the tile is opaque, so bytes go straight to the frame.
};

/// Pixels that were shaded front to back, so that hidden ones could be skipped. They are blended
/// back to front, as any others are.
struct alignas(64) Backlog {
  static constexpr int widest_job = 64;
  static constexpr int most_pixels = 4 * tile_width * tile_height;
  static constexpr int most_runs = 8192;

  struct Run {
    Span span;
    Blend blend;
  };

  int pixel_count;
  int run_count;
  /// For each row of a job, a bit for each pixel from `left`. A kernel is given those that are not
  /// hidden, and leaves those of them where the job's alpha is 1.
  std::uint64_t mask[tile_height];
  int left;
  Run runs[most_runs];
  alignas(64) float colors[4][most_pixels + overrun];
};

struct JobLight {
  shading::LightParameters<float> parameters;
  bool highlights;  ///< False where its highlight is below the cut-off all over the job.
};

class Refiner;

/// One surface within one tile.
struct Job {
  const Surface* surface;
  Box area;
  const Row* rows;  ///< From area.top.
  Gain gain;
  const EffectParameters* effect;
  const JobLight* lights;
  std::size_t light_count;
  const Refiner* refiner;  ///< Null where floats are precise enough for the whole area.
};

/// Replaces the gains that floats cannot find precisely enough.
void refine(const Job& job, const Batch& batch, Scratch& scratch);

/// The one symbol that each instruction set's object file exports.
struct Kernel {
  void (*clear)(const Target& target, Scratch& scratch);
  void (*paint)(const Job& job, const Target& target, Scratch& scratch);
  /// Shades a job into the backlog in place of the tile.
  void (*shade_ahead)(const Job& job, Backlog& backlog, Scratch& scratch);
  void (*blend_backlog)(const Backlog& backlog, const Target& target, Scratch& scratch);
  /// Rounds a tile that is not direct into the frame.
  void (*resolve)(const Target& target, const Scratch& scratch);
};

extern const Kernel sse2_kernel, avx2_kernel, avx512_kernel, neon_kernel;

}  // namespace spotlit::cpu
