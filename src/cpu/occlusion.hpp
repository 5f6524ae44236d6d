#pragma once

#include <array>
#include <cstdint>

#include "cpu/job.hpp"

namespace spotlit::cpu {

/// The pixels of a tile that nothing has hidden yet, one bit each, as draws come front to back.
class Occlusion {
 public:
  /// Opens every pixel of a tile.
  void start(const Box& tile);

  /// The bounding box of the open pixels in `area`.
  [[nodiscard]] Box open_part(const Box& area) const;
  [[nodiscard]] bool full() const { return first_open_ == open_.size(); }

  /// Hides every pixel of the rows.
  void hide(const Box& area, const Row* rows);

  // These take areas at most Backlog::widest_job wide, and a word of bits for each of their rows.

  /// Finds the open pixels of each row, and drops the hidden ones at its ends. Gives the bounding
  /// box of what is left.
  Box trim(const Box& area, Row* rows, std::uint64_t* open);
  /// Follows trim(), and says whether that hid anything.
  bool hide(const Box& area, const std::uint64_t* pixels);

 private:
  static constexpr int word_bits = 64;
  static constexpr int words_across = tile_width / word_bits;

  /// The word that holds pixel (x, y). The next one to its right is tile_height further on.
  [[nodiscard]] std::size_t word_at(int x, int y) const {
    return static_cast<unsigned>(x - tile_.left) / word_bits * tile_height + (y - tile_.top);
  }
  void track();
  void skip_closed_words();

  Box tile_;
  /// Columns of words, and a closed one, so that the last has a neighbour too.
  std::array<std::uint64_t, std::size_t{words_across + 1} * tile_height> open_{};
  std::size_t first_open_ = 0;
  bool tracking_ = false;  ///< The words are filled only once something is hidden.
};

}  // namespace spotlit::cpu
