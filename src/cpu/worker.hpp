#pragma once

#include <memory>
#include <vector>

#include "cpu/jobs.hpp"
#include "cpu/occlusion.hpp"
#include "cpu/tile_cut.hpp"

namespace spotlit::cpu {

/// What every thread shares while a frame is drawn.
struct FrameContext {
  const Scene& scene;
  const FramePlan& plan;
  const Kernel& kernel;
  MutableImageView frame;
  bool shortcuts;
};

/// One thread's part in a frame: it draws tiles, each from start to finish.
class Worker {
 public:
  /// `strip` is a run of tiles in one band.
  void draw_strip(const FrameContext& context, const Box& strip);

 private:
  struct Visible {
    const Primitive* primitive;
    Box area;
  };

  void draw_tile(const Box& tile);
  void draw_piece(const Box& piece);
  /// Front to back, shades into the backlog for as long as that pays. Gives how many primitives are
  /// left behind those.
  std::size_t shade_ahead(const Box& piece);
  /// Says whether that hid anything.
  bool shade_ahead(const Primitive& primitive, const Box& area);
  /// Lists, front to back, what shows of the first `count` primitives, and says whether the
  /// background is all hidden. Unless they are `overlapping`, only one over all the piece hides
  /// any.
  bool find_visible(const Box& piece, std::size_t count, bool overlapping);
  void hide_behind(const Primitive& primitive, const Box& area);
  void paint(const Primitive& primitive, const Box& area);

  const FrameContext* context_ = nullptr;
  Target target_{};
  std::vector<const Primitive*> in_strip_;
  std::vector<const Primitive*> in_tile_;
  TileCut pieces_;
  std::vector<Visible> visible_;
  Occlusion occlusion_;
  JobMaker jobs_;
  /// Left uninitialised, so that a scene that needs none of it touches none of its pages.
  std::unique_ptr<Backlog> backlog_ = std::make_unique_for_overwrite<Backlog>();
  Scratch scratch_{};
};

}  // namespace spotlit::cpu
