#include "gl/batches.hpp"

#include <algorithm>
#include <cmath>

#include "gl/outline.hpp"

namespace spotlit::gl {
namespace {

/// The values that a triangle, or a rectangle by its first three corners, spreads over the screen.
class Interpolants {
 public:
  explicit Interpolants(const Triangle& t)
      : u_(gradient(t, t[0].uv.x, t[1].uv.x, t[2].uv.x)),
        v_(gradient(t, t[0].uv.y, t[1].uv.y, t[2].uv.y)) {
    const auto channel = [&](double Color::*c) {
      const double first = t[0].color.*c;
      if (first == t[1].color.*c && first == t[2].color.*c) return Gradient{{}, first, 0, 0};
      return gradient(t, first, t[1].color.*c, t[2].color.*c);
    };
    color_ = {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
  }

  [[nodiscard]] Float2 uv(Vec2 p) const { return floats(u_.at(p.x, p.y), v_.at(p.x, p.y)); }
  [[nodiscard]] Float4 color(Vec2 p) const {
    return floats(color_[0].at(p.x, p.y), color_[1].at(p.x, p.y), color_[2].at(p.x, p.y),
                  color_[3].at(p.x, p.y));
  }

  /// Whether every pixel centre falls on the centre of one of the region's texels.
  [[nodiscard]] bool aligned_with(const Region& region) const {
    const auto whole = [](double x) { return std::abs(x - std::rint(x)) < 1e-9; };
    const auto aligned = [&](const Gradient& g, int texels) {
      return whole(g.per_x * texels) && whole(g.per_y * texels) &&
             whole(g.at(0.5, 0.5) * texels - 0.5);
    };
    return aligned(u_, region.width) && aligned(v_, region.height);
  }

 private:
  Gradient u_, v_;
  std::array<Gradient, 4> color_{};
};

bool has_translucent_source(const Draw& draw) {
  return draw.color.a < 1 || (draw.texture && !draw.texture.opaque()) ||
         (draw.mesh && std::ranges::any_of(draw.mesh->colors, [](auto c) { return c.a < 1; }));
}

class Planner {
 public:
  Planner(const Scene& scene, FramePlan& plan) : scene_(scene), plan_(plan) {}

  void add(const Draw& draw, bool overridden) {
    batch_ = start_batch(draw, overridden);
    if (draw.mesh) {
      for_each_triangle(scene_, draw, [&](const Triangle& triangle) { add_triangle(triangle); });
    } else {
      add_rectangle(quad_of(scene_, draw));
    }
    batch_.indices.count = plan_.triangles.indices.size() - batch_.indices.first;
    if (batch_.indices.count > 0) append_batch();
  }

 private:
  [[nodiscard]] Batch start_batch(const Draw& draw, bool overridden) const {
    const ResolvedEffect* effect = draw.effect.empty() ? nullptr : &plan_.effects.at(draw.effect);
    const auto* spot = std::get_if<ResolvedSpotlight>(effect);
    const bool lit = std::get_if<ResolvedLighting>(effect) != nullptr;
    const bool ignores_alpha = spot != nullptr && spot->opaque;
    const bool translucent = has_translucent_source(draw);
    const bool vertex_colors = draw.mesh && !draw.mesh->colors.empty();

    Sampling sampling = draw.filter == Filter::nearest ? Sampling::nearest : Sampling::linear;
    if (sampling == Sampling::linear && draw.texture && !draw.texture.opaque() &&
        scene_.filtering != Filtering::straight) {
      sampling = ignores_alpha ? Sampling::weighted : Sampling::premultiplied;
    }
    return {.first = &draw,
            .state = {.effect = effect,
                      .texture = draw.texture.image().get(),
                      .normal_map = lit ? draw.normal_map.image().get() : nullptr,
                      .sampling = sampling,
                      .blend = draw.blend,
                      .alpha_test = translucent ? draw.alpha_test : 0,
                      .region = draw.region.has_value(),
                      .vertex_colors = vertex_colors},
            .indices = {plan_.triangles.indices.size(), 0},
            .bounds = {},
            .tinted = vertex_colors || draw.color != Color{},
            .translucent = (translucent && !ignores_alpha) || (spot != nullptr && spot->alpha < 1),
            .overridden = overridden};
  }

  void add_triangle(const Triangle& triangle) {
    const Box box = pixel_bounds(triangle, scene_);
    if (box.empty()) return;
    batch_.bounds = enclosing(batch_.bounds, box);
    add_outline(outline_of(triangle, scene_), triangle, Interpolants(triangle));
  }

  void add_rectangle(const Quad& quad) {
    const Draw& draw = *batch_.first;
    const Box box = batch_.bounds = pixel_bounds(quad, scene_);
    if (box.empty()) return;
    const Triangle basis{quad[0], quad[1], quad[2]};
    const Interpolants values(basis);
    if (std::fmod(draw.rotation, 90) != 0) {
      return add_outline(outline_of(quad, scene_), basis, values);
    }

    const auto aligned = [&](const Texture& map) {
      return !map || values.aligned_with(region_of(draw, map));
    };
    if (aligned(draw.texture) && (batch_.state.normal_map == nullptr || aligned(draw.normal_map))) {
      batch_.state.sampling = Sampling::aligned;
    }
    if (batch_.replaces() && batch_.state.alpha_test == 0 && !batch_.overridden &&
        box.width() == scene_.width && box.height() == scene_.height) {
      drop_everything_beneath();
    }
    add_outline(outline_of(box), basis, values);
  }

  void drop_everything_beneath() {
    plan_.triangles.vertices.clear();
    plan_.triangles.indices.clear();
    plan_.batches.clear();
    plan_.needs_clear = false;
    batch_.indices.first = 0;
  }

  void add_outline(const Outline& outline, const Triangle& basis, const Interpolants& values) {
    const Draw& draw = *batch_.first;
    const Region r = draw.region.value_or(Region{});
    Float4 tangents{};
    if (batch_.state.normal_map != nullptr) {
      const Space space = std::get<ResolvedLighting>(*batch_.state.effect).to_space.space;
      const auto t = tangents_of(basis, draw.normal_y, space);
      tangents = floats(t.right_x, t.right_y, t.up_x, t.up_y);
    }
    auto& [vertices, indices] = plan_.triangles;
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t i = 0; i < outline.count; ++i) {
      Snapped corner = outline.corners[i];
      // A level edge through pixel centres goes to the side of GL's row 0, which here is the wrong
      // side. Lifting it by the least amount keeps the top-left rule.
      const bool flipped = plan_.order == RowOrder::bottom_first;
      if (flipped && (corner.y & (subpixels - 1)) == subpixels / 2) --corner.y;
      const Vec2 p{static_cast<double>(corner.x) / subpixels,
                   static_cast<double>(corner.y) / subpixels};
      vertices.push_back({floats(p.x, flipped ? scene_.height - p.y : p.y), values.uv(p),
                          values.color(p), tangents, floats(r.x, r.y, r.width, r.height)});
      if (i >= 2) indices.insert(indices.end(), {first, first + i - 1, first + i});
    }
  }

  void append_batch() {
    Batch* last = plan_.batches.empty() ? nullptr : &plan_.batches.back();
    if (last == nullptr || last->state != batch_.state || batch_.overridden) {
      plan_.batches.push_back(batch_);
      return;
    }
    last->indices.count += batch_.indices.count;
    last->bounds = enclosing(last->bounds, batch_.bounds);
    last->tinted |= batch_.tinted;
    last->translucent |= batch_.translucent;
  }

  const Scene& scene_;
  FramePlan& plan_;
  Batch batch_{};
};

}  // namespace

void plan_frame(const Scene& scene, const std::optional<std::string>& overridden_effect,
                FramePlan& plan) {
  plan.effects = resolve_effects(scene);
  plan.triangles.vertices.clear();
  plan.triangles.indices.clear();
  plan.batches.clear();
  plan.order = overridden_effect ? RowOrder::bottom_first : RowOrder::top_first;
  plan.needs_clear = true;
  Planner planner(scene, plan);
  for (const Draw& draw : scene.draws) planner.add(draw, draw.effect == overridden_effect);
}

}  // namespace spotlit::gl
